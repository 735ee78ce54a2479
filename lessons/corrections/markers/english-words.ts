import { anyOf } from './shared-words.ts';

/** What may stand before an order in its clause. */
export const FILLER = anyOf(`
  ok, okay, yes, yeah, yep, no, oh, ugh, hmm, hey, wait, also, and, but, so, btw, fyi, then, now, actually, again`);

/** Things that only a developer does, never the program under work. */
export const WORK_VERB = anyOf(`
  commit, push, force push, merge, rebase, squash, amend, stage, stash, cherry pick, branch, deploy, publish,
  release, bump, lint, test, typecheck, hardcode, hard code, mock, guess, assume, ask, tell me, work, code,
  implement, refactor, document, delegate, review, cd, ssh, sudo, git`);

/** Orders that an agent is given. Those of a specification, such as "show" and "return", are left out. */
export const OTHER_VERB = anyOf(`
  use, run, rerun, do, make, add, put, write, create, edit, modify, change, touch, update, delete, remove, rename,
  move, leave, keep, include, mention, check, double check, verify, validate, confirm, ensure, read, look,
  search, follow, prefer, try, start, restart, stop, kill, launch, spawn, open, close, install, build, rebuild, format,
  generate, regenerate, fix, skip, ignore, disable, bypass, suppress, swallow, throw, revert, reset, pull, fetch,
  switch, wait, hold, answer, reply, respond, speak, talk, explain, give me, show me, let me, say, claim, mark, name,
  import, pass, call, go, remember, think, plan, clean, rely, sign, reference, consult, be, treat, base, target,
  cast, overwrite, suggest, resolve, apologize, apologise`);

export const DID = anyOf(`
  ~ed, did, ran, made, put, wrote, left, forgot, broke, didnt`);

/** What a way of working is about, as against what is being built. Without "the", each speaks of all of its kind. */
export const WORK_NOUN = anyOf(`
  commits, prs, pull requests, mrs, branches, worktrees, merges, tests, unit tests, e2e tests, hooks, migrations, docs,
  documentation, docstrings, imports, dependencies, deps, secrets, releases, plans, specs, subagents, todos,
  new code, new work, code changes, features, bug fixes, translations, issues, tickets, reviews`);

/** What rules are made about, and little else is said of: conventions, and what agents do unasked. */
export const HABIT = anyOf(`
  commit messages, commit titles, commit subjects, pr title, pr titles, pr descriptions, branch names, code comments,
  conventional commits, emoji, emojis, em dashes, emdashes, em dash, co author, co authored, coauthor, coauthored,
  attribution, generated with, fallbacks, workarounds, hacks, shims, stubs, placeholders, mocks, any types,
  type assertions, inline styles, inline imports, magic numbers, magic strings, barrel files, default exports,
  time estimates, ts ignore, eslint disable, no verify, force push, force pushes, force pushing, force pushed,
  merge commits, direct commits, direct pushes, sudo, generated code, generated files, vendor, git add, git reset,
  git stash, git checkout, dev server`);

export const TOOL = anyOf(`
  npm, npx, pnpm, yarn, bun, bunx, deno, pip, uv, poetry, conda, venv, python, python3, pytest, jest, vitest,
  cargo, mise, nix, brew, docker, podman, docker compose, makefile, justfile, git, gh, jj, curl, wget, sed, awk,
  grep, rg, ripgrep, cat, rm, bash, powershell, playwright, mcp, subagent, sub agents, worktree, tdd`);

/** Words of everyday work, which requests for one task have just as often. */
export const WORKFLOW = anyOf(`
  commit, committing, commiting, committed, push, pushing, pushed, pr, pull request, branch, merge, merging, rebase,
  squash, amend, stash, stage, deploy, release, changelog, changeset, lockfile, lock file, review, reviewer, linter,
  lint, formatter, typecheck, precommit, ci, ticket, issue, test, migration, plan, comments, todo, permission,
  confirmation, ask, asking, locally`);

/** Branches that people protect. */
export const MAIN = anyOf(`
  main, master, trunk, develop, dev, prod, production`);

/** Follows "before". */
export const SHIPPING = anyOf(`
  committing, commiting, pushing, merging, opening, creating a pr, starting, running, claiming, declaring, telling me,
  saying, you, we push, we commit, ive, i have, i review, any, every, each`);

export const THIS_PROJECT = anyOf(`
  this repo, this repository, this project, this codebase, this code base, this monorepo, this team, our repo,
  our codebase, our projects, my projects, all projects, this machine, this box, the whole codebase`);

export const LATER = anyOf(`
  from here on, moving forward, in future, in the future, for the future, next time, in general, as a rule, henceforth`);

export const UNIT_OF_WORK = anyOf(`
  commit, commits, pr, prs, pull request, pull requests, change, changes, feature, features, fix, fixes, bugfix,
  code, work, task, session, release, migration, migrations, plan, todo`);

/** A sentence with these is about what is being built. */
export const PRODUCT = anyOf(`
  user, users, the users, customer, customers, admin, admins, player, button, buttons, page, pages, screen, modal,
  sidebar, dialog, click, clicks, ui, the app, the bot, the agent, the hook, the tool, the script, the command, the cli,
  the skill, the api, the workflow, the job, the subagent, endpoint, field, column, row, rows, request, response`);

/** After "always", "never" or "don't", these make a bug report, a specification or small talk, and no order. */
export const NO_ORDER = anyOf(`
  ~ed, ~ing, ~ds, ~es, ~gs, ~ks, ~ls, ~ms, ~ns, ~ps, ~rs, ~ts, ~ws, ~ys, ~ly, mind, gonna, nice, good, seen, been, had,
  has, have, was, is, got, get, saw, see, heard, did, done, ran, came, went, thought, knew, know, found, sent, shown, the,
  a, an, on, in, at, for, with, when, after, before, more, less, same, true, false, null, empty, visible, available, one,
  two, 0, 1, show, display, render, return, hide, send, allow, redirect, fail, expire, load, sort, default, retry,
  cache, worry, bother, need, want, like, care, understand, overthink`);
