import { anyOf } from './shared-words.ts';

/** What may stand before an order in its clause. */
export const FILLER = anyOf(`
  ok, okay, yes, yeah, yep, no, oh, hey, wait, also, and, but, so, btw, then, now, actually`);

/** Things that only a developer does, never the program under work. */
export const WORK_VERB = anyOf(`
  commit, push, force push, merge, rebase, squash, amend, stage, stash, cherry pick, branch, deploy, publish,
  release, bump, lint, test, typecheck, hardcode, hard code, mock, guess, assume, ask, ask me, tell me, work,
  implement, refactor, document, delegate, cd, sudo, git`);

/** Orders that an agent is given. Those of a specification, such as "show" and "return", are left out. */
export const OTHER_VERB = anyOf(`
  use, run, rerun, do, make, add, put, write, create, edit, modify, change, touch, update, delete, remove, rename,
  move, leave, keep, include, mention, check, double check, verify, validate, confirm, ensure, review, read, look,
  search, follow, prefer, try, start, restart, stop, kill, launch, spawn, open, install, build, rebuild, format,
  generate, regenerate, fix, skip, ignore, disable, bypass, suppress, swallow, revert, reset, pull, fetch, switch,
  wait, hold, answer, reply, respond, speak, talk, explain, give me, show me, let me, say, claim, mark, name,
  import, pass, call, go, remember, think, plan, clean, rely, sign, reference, consult, be, treat, base, target,
  cast, overwrite, apologize, apologise`);

export const DOING = anyOf(`
  using, running, doing, making, adding, putting, writing, rewriting, creating, editing, modifying, changing,
  touching, deleting, removing, renaming, leaving, including, mentioning, checking, trying, starting, restarting,
  killing, launching, opening, installing, building, skipping, ignoring, disabling, reverting, switching,
  committing, commiting, pushing, force pushing, merging, rebasing, squashing, amending, staging, deploying,
  hardcoding, hard coding, mocking, guessing, assuming, asking, telling, saying, claiming, working, implementing,
  coding, forgetting, inventing, duplicating, reinventing, overcomplicating, overengineering, over engineering,
  apologizing, apologising, stopping, grepping, being`);

export const DID = anyOf(`
  did, used, ran, made, added, put, wrote, created, edited, modified, changed, touched, deleted, removed, left,
  skipped, ignored, missed, forgot, broke, committed, commited, pushed, merged, amended, hardcoded, started,
  stopped, didnt`);

/** What a way of working is about, as against what is being built. */
export const WORK_NOUN = anyOf(`
  commit, commits, commit message, commit messages, pr, prs, pull request, pull requests, mr, mrs, branch,
  branches, worktree, worktrees, tests, unit tests, e2e tests, migrations, changelog, docs, documentation,
  code comments, docstrings, imports, dependencies, secrets, releases, plans, specs, subagents, new code,
  code changes, new features, bug fixes`);

/** What agents do unasked, and people tire of. */
export const HABIT = anyOf(`
  comments, emoji, emojis, em dashes, emdashes, em dash, co author, co authored, coauthor, coauthored, attribution,
  claude, fallbacks, workarounds, hacks, shims, mocks, any types, type assertions, inline styles, inline imports,
  magic numbers, magic strings, barrel files, default exports, backward compatibility, backwards compatibility,
  time estimates, ts ignore, eslint disable, no verify, force push, force pushes, force pushing, merge commits,
  direct commits, direct pushes, sudo`);

export const TOOL = anyOf(`
  npm, npx, pnpm, yarn, bun, bunx, deno, pip, uv, poetry, conda, venv, python, python3, pytest, jest, vitest,
  cargo, mise, nix, brew, docker, podman, docker compose, makefile, justfile, git, gh, jj, curl, wget, sed, awk,
  grep, rg, ripgrep, cat, rm, sudo, bash, powershell, playwright, mcp, subagent, subagents, sub agents, worktree,
  worktrees, tdd, conventional commits`);

/** Branches that people protect. */
export const MAIN = anyOf(`
  main, master, trunk, develop, dev, prod, production`);

/** Follows "before". */
export const SHIPPING = anyOf(`
  committing, commiting, pushing, merging, you commit, you push, you merge, you open, you say, you call, you claim,
  you tell me, you mark, opening a pr, creating a pr, claiming, declaring, telling me, saying`);

export const THIS_PROJECT = anyOf(`
  this repo, this repository, this project, this codebase, this code base, this monorepo, this team, our repo,
  our codebase, our projects, my projects, all projects, this machine, this box`);

export const LATER = anyOf(`
  from now on, from here on, going forward, moving forward, in future, in the future, for the future, next time,
  in general, as a rule, henceforth`);

export const UNIT_OF_WORK = anyOf(`
  commit, commits, pr, prs, pull request, pull requests, change, changes, feature, features, fix, fixes, bug fix,
  bugfix, code, work, release, migration, migrations`);

/** Parts of a way of working, which are seldom part of the product. */
export const PRACTICE = anyOf(`
  commit, commits, pr, prs, pull request, pull requests, main branch, master, lockfile, lock file, changelog,
  generated files, generated code, secrets, env file, migrations`);

/** After "always" or "never", these make a bug report or a specification, and no order. */
export const NO_ORDER = anyOf(`
  ~ed, ~ing, ~ds, ~es, ~gs, ~ks, ~ls, ~ms, ~ns, ~ps, ~rs, ~ts, ~ws, ~ys, ~ly, mind, gonna, nice, good, seen, been, had, has, was, is, got,
  saw, heard, did, done, ran, came, went, thought, knew, found, sent, shown, the, a, an, on, in, at, for, with, when,
  after, before, more, less, same, true, false, null, empty, visible, available, one, two, 0, 1, show, display, render,
  return, hide, send, allow, redirect, fail, expire, load, sort, default, retry`);

export const WORKFLOW = anyOf(`
  commit, commits, committing, commiting, committed, push, pushing, pushed, force push, pr, prs, pull request,
  pull requests, branch, branches, rebase, squash, amend, stash, on main, on prod, to main, on master, to master, changelog,
  lockfile, lock file, code review, design review, reviewer, linter, lint, formatter, typecheck, pre commit, ticket,
  deps, dependencies, generated files, generated code, stubs, todos, permission to`);
