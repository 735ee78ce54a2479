import { posix } from 'node:path';
import { type Cause, WEIGHTS } from '../failure/causes.ts';
import { resolvePath } from '../resolve-path.ts';
import { programName } from '../shell/wrappers.ts';
import { isPathLike, mentions, quotes } from '../words.ts';
import {
  argumentChanges,
  hasSameOperands,
  isOption,
  nameOf,
  namesArgument,
  operandsOf,
  ownArguments,
  swappedWord,
} from './arguments.ts';
import { type Command, spell, takesSameWords } from './command.ts';
import { markOf } from './message.ts';
import type { Adjustment } from './remedy.ts';
import type { Run } from './run.ts';

/** A command that failed and a later one that does the same job, each with its call. */
export interface Pair {
  failed: Command;
  failure: Run;
  later: Command;
  proof: Run;
}

export interface Difference {
  changes: Adjustment[];
  /** The failure's own words name what changed, so no coincidence explains it. */
  isNamed: boolean;
  /** It may as well be the task's, until another session makes the same change. */
  isTentative?: boolean;
}

/** They turn a commit's checks off, or only show more. */
const IDLE_VARIABLE = /^(?:HUSKY(?:_SKIP_HOOKS)?|LEFTHOOK|SKIP)$|DEBUG|BACKTRACE|VERBOSE|COLOR|_LOG$/;
const PLAIN_LAUNCHER = /^(?:npx|bunx|p?npm|yarn|bun)$|node_modules/;
const PICKS_PACKAGE = /^(?:-F|--filter|-w|--workspace)\b/;
const PACKAGE_FOLDER = /^(?:packages|crates|libs|modules)\/[^/]+$/;
const NARROWS =
  /^(?:-p|--(?:lib|bins?|tests?|doc|package|project|filter|only\S*|ignore\S*|exclude\S*|skip\S*|bail|lf))(?:[= ]|$)/;
const PICKS_TESTS = /^--(?:filter|tests?|only\S*)(?:[= ]|$)/;
const SHELL_TOKEN = /\w+|&&|\|\||<<|[^\w\s]/g;
const ADVISES = /\b(?:set|use|run|pass|try|remove)\b/i;
const ABOUT_MESSAGE = /commit.(?:msg|message)|\bsubject\b|conventional/i;
const HINT = /^(?:hint|help): .*/gm;
const ADVICE_LENGTH = 400;
const HINTED_LENGTH = 2000;

/** What changed about a command, less what belongs to the task and what is the day's habit. */
export function differenceOf(pair: Pair, causes: readonly Cause[], root: string): Difference {
  const { failed, later, failure } = pair;
  const kind = causes[0]?.kind;
  const said = saidBy(failure, causes);
  const isSubstitute = failed.task !== later.task;
  const [settings, place, start] = [settingChanges(pair), placeChanges(pair, root), startChanges(pair, said)];
  if (kind === 'path' || kind === 'missing-file') return { changes: [...settings, ...place], isNamed: false };
  if (kind === 'shell') return { changes: isSubstitute ? [] : start, isNamed: false };

  const wrapper = missingWrapper(pair, causes[0]);
  if (wrapper) return { changes: [wrapper], isNamed: true };

  const mark = markOf(later);
  if (mark && mark.mark !== markOf(failed)?.mark && ABOUT_MESSAGE.test(said)) return { changes: [mark], isNamed: true };

  // Among failing tests an option may only have picked fewer of them, as runners advise.
  const isAboutCode = failure.isInCode && causes[0]?.weight !== WEIGHTS.known;
  const args = (isSubstitute ? [] : [...argumentChanges(failed, later, said), ...folderOption(pair, said)]).filter(
    (change) => !isAboutCode || (change.kind === 'add' && !NARROWS.test(change.arg)),
  );
  const named = [...settings, ...start, ...(kind === 'code' ? [] : args)].filter((change) =>
    isNamedIn(said, change, pair),
  );
  if (named.length > 0) {
    const replacements = args.filter((change) => change.kind === 'add' && change.replaces !== undefined);
    const started = isSubstitute ? start : start.map(forAnyPackage);
    const moved = isSubstitute || movesOption(pair, named) ? [...started, ...place] : [];
    return { changes: [...new Set([...named, ...replacements, ...moved])], isNamed: true };
  }
  // A look changes with every question that is asked.
  const isRefused =
    kind === 'missing-program' ||
    kind === 'usage' ||
    (failure.finished.result.status === 'failed' && kind === 'other' && hasSameOperands(failed, later));
  if (failed.source.effect === 'look' && !isRefused) return { changes: settings, isNamed: false };
  const weighty = [...settings, ...place, ...(isSubstitute || !isHabit(pair) ? start : [])];
  // With other operands it may have worked for their sake.
  const isComparable =
    hasSameOperands(failed, later) || (causes[0]?.weight === WEIGHTS.known && kind !== 'timeout' && kind !== 'usage');
  const options = isComparable
    ? args.filter((change) => 'arg' in change && isOption(change.arg) && !PICKS_TESTS.test(change.arg))
    : [];
  const separator: Adjustment[] =
    kind === 'usage' && later.args.includes('--') && !failed.args.includes('--') ? [{ kind: 'add', arg: '--' }] : [];
  const changes = [weighty, addsFirst(options), separator, start].find(({ length }) => length > 0);
  if (changes) return withNewValues(changes, failed);
  return { changes: isSubstitute || failure.isInCode ? [] : operandChanges(pair), isNamed: false, isTentative: true };
}

/** An operand where there was none, or one word put for another. */
function operandChanges({ failed, later }: Pair): Adjustment[] {
  const [operand, ...others] = operandsOf(later);
  if (operand && others.length === 0 && operandsOf(failed).length === 0)
    return [{ kind: 'add', arg: spell([operand]) }];
  return failed.source.effect === 'look' ? [] : swappedWord(failed, later);
}

/** A new value for an option that the command had is mostly the task's, and surely so when it is a path. */
function withNewValues(changes: Adjustment[], { args, job }: Command): Difference {
  const revalued = changes.flatMap((change): Adjustment | [] => {
    if (change.kind !== 'add' || args.every((arg) => nameOf(arg) !== nameOf(change.arg))) return change;
    return change.arg.includes('/') ? [] : { ...change, replaces: nameOf(change.arg), isNewValue: true };
  });
  return {
    changes: revalued,
    isNamed: false,
    isTentative: job !== 'build' && job !== 'test' && revalued.every((one) => !changes.includes(one)),
  };
}

/** Beside an option that was added, one that was left out is the day's habit. */
function addsFirst(options: Adjustment[]): Adjustment[] {
  const added = options.filter(({ kind }) => kind === 'add');
  return added.length > 0 ? added : options;
}

/** A wrapper that only watches the command, such as `timeout`, is no part of its head, though it may be missing. */
function missingWrapper({ failed, later }: Pair, cause: Cause | undefined): Adjustment | undefined {
  const from =
    cause?.kind === 'missing-program' &&
    failed.source.wrappers.find((one) => one === cause.name && !failed.head.includes(one));
  return from
    ? { kind: 'start', from, to: later.source.wrappers.find((one) => one !== from && one.endsWith(from)) ?? '' }
    : undefined;
}

/** A piece of syntax that the shell refused, when another was put for it and nothing else changed. */
export function rewriteOf(failure: Run, proof: Run): Adjustment | undefined {
  const [before = [], after = []] = [failure, proof].map(({ line }) => line.match(SHELL_TOKEN) ?? []);
  const unquoted = (tokens: string[]): string => tokens.filter((token) => !/^['"\\]$/.test(token)).join(' ');
  if (after.length > before.length && unquoted(before) === unquoted(after)) {
    // Quotes around nothing are one argument more, as BSD's `sed -i ''` needs.
    const [to, from] = /(-\S+) (?:''|"")/.exec(proof.line) ?? [];
    return to && from && !failure.line.includes(to)
      ? { kind: 'add', arg: to, replaces: from, isNewValue: true }
      : { kind: 'quote' };
  }
  const [, pattern] = /no matches found: (\S+)/.exec(failure.causes[0]?.line ?? '') ?? [];
  if (pattern && !proof.line.includes(` ${pattern}`) && proof.commands.some(({ args }) => args.includes(pattern)))
    return { kind: 'quote' };
  if (before.length !== after.length) return undefined;
  const [swap, ...others] = new Set(
    before.flatMap((token, at) => (token === after[at] ? [] : `${token} ${after[at]}`)),
  );
  const [from = '', to = ''] = swap?.split(' ') ?? [];
  const isSyntax = /\W/.test(from) || failure.line.includes(`${from}=`);
  return swap && others.length === 0 && isSyntax ? { kind: 'rewrite', from, to } : undefined;
}

/** The lines of a failure's causes, and any advice in the two after each. */
export function saidBy({ finished: { result } }: Run, causes: readonly Cause[]): string {
  return causes
    .filter(({ kind }, at) => at === 0 || kind !== 'code')
    .flatMap(({ line }) => {
      const at = result.output.indexOf(line);
      const following =
        at < 0
          ? []
          : result.output
              .slice(at, at + ADVICE_LENGTH)
              .split('\n', 3)
              .slice(1);
      return [line, ...following.filter((text) => ADVISES.test(text))];
    })
    .concat(result.output.slice(0, HINTED_LENGTH).match(HINT) ?? [])
    .join('\n');
}

function isNamedIn(said: string, change: Adjustment, { failed, later }: Pair): boolean {
  if (change.kind === 'set' || change.kind === 'unset') return mentions(said, change.name);
  if (change.kind === 'drop' || change.kind === 'add')
    return (
      namesArgument(said, change.arg) ||
      change.arg === failed.folderOption ||
      (change.kind === 'drop' && quotesValue(said, failed, change.arg))
    );
  if (change.kind !== 'start') return change.kind === 'prefix';
  if (change.to === '') return later.head.some((word) => quotes(said, word));
  const [complaint = ''] = said.split('\n');
  const isMissing = /not found|not recognized|No module|missing/i.test(complaint);
  return (
    mentions(complaint, change.to) ||
    (isMissing && [failed.source.program, failed.task].some((word) => mentions(complaint, word)))
  );
}

function quotesValue(said: string, { args }: Command, option: string): boolean {
  return args.some((value, at) => args[at - 1] === option && quotes(said, value));
}

/** An option that the task refused and its launcher takes, as `pnpm test --filter ui` and `pnpm -F ui test`. */
function movesOption({ failed, later }: Pair, named: Adjustment[]): boolean {
  const dropped = named.flatMap((change) => (change.kind === 'drop' ? change.arg : []));
  const values = failed.args.filter((_, at) => dropped.includes(failed.args[at - 1] ?? ''));
  return values.some((value) => later.head.includes(value));
}

function forAnyPackage(change: Adjustment): Adjustment {
  if (change.kind !== 'start') return change;
  return { ...change, to: change.to.replace(/( (?:-F|--filter|-w|--workspace)[ =])\S+/, '$1<package>') };
}

/** One package runner for another is a matter of habit, unless nothing else changed. */
function isHabit({ failed, later }: Pair): boolean {
  const picksPackage = later.head.some((word) => PICKS_PACKAGE.test(word) && !failed.head.includes(word));
  return [failed, later].every(({ head }) => PLAIN_LAUNCHER.test(head[0] ?? '')) && !picksPackage;
}

function settingChanges({ failed, later, failure, proof }: Pair): Adjustment[] {
  const isOutside = ({ finished: { call } }: Run): boolean => call.kind === 'shell' && call.leavesSandbox === true;
  return [
    ...Object.entries(later.variables)
      .filter(([name, value]) => failed.variables[name] !== value && !IDLE_VARIABLE.test(name))
      .map(([name, value]): Adjustment => ({ kind: 'set', name, value })),
    ...later.unset.filter((name) => !failed.unset.includes(name)).map((name): Adjustment => ({ kind: 'unset', name })),
    ...(isOutside(proof) && !isOutside(failure) ? [{ kind: 'unsandboxed' } as const] : []),
  ];
}

function folderOption({ failed, later }: Pair, said: string): Adjustment[] {
  const arg = failed.folderOption;
  return arg && !later.folderOption && mentions(said, arg) ? [{ kind: 'drop', arg }] : [];
}

function placeChanges({ failed, later, failure, proof }: Pair, root: string): Adjustment[] {
  const isMoved = failed.folder !== later.folder;
  // A reported folder can lag behind the shell's, so a line with no `cd` of its own shows no move.
  const isShown = later.namesFolder || failure.finished.call.cwd !== proof.finished.call.cwd;
  const isAnchored = ({ source }: Command): boolean => source.directory.startsWith('/');
  const needsCd =
    !isMoved &&
    isAnchored(later) &&
    !isAnchored(failed) &&
    failure.causes[0]?.kind === 'path' &&
    !operandsOf(failed).some((path) => path.startsWith('/'));
  if (!(isMoved && isShown) && !needsCd) {
    const prefix = failed.source.effect === 'look' ? undefined : droppedPrefix(failed, later);
    return prefix ? [{ kind: 'relative', prefix }] : [];
  }
  const isUnder = (path: string, folder: string): boolean => path.startsWith(`${folder}/`);
  const holdsFiles =
    isUnder(later.folder, failed.folder) &&
    failed.args.some((arg) => arg.includes('/') && isUnder(resolvePath(failed.folder, arg), later.folder));
  const path = posix.relative(root, later.folder) || '.';
  const isPackage = !holdsFiles && !needsCd && PACKAGE_FOLDER.test(path);
  return [
    {
      kind: 'folder',
      path,
      ...(holdsFiles && { holdsFiles }),
      ...(needsCd && { needsCd }),
      ...(isPackage && { isPackage }),
    },
  ];
}

/** `packages/ui/` when `packages/ui/cart.test.ts` became `cart.test.ts`. */
function droppedPrefix(failed: Command, later: Command): string | undefined {
  const paths = later.args.filter(isPathLike).map((path) => path.replace(/^\.\//, ''));
  for (const arg of failed.args.filter((word) => !later.args.includes(word))) {
    const shorter = paths.find((path) => arg.endsWith(`/${path}`));
    if (shorter && !/^\.?\//.test(arg)) return arg.slice(0, -shorter.length);
  }
  return undefined;
}

function startChanges({ failed, later }: Pair, said: string): Adjustment[] {
  const [before = [], after = []] = [failed, later].map(({ head }) =>
    head.filter((word, at) => at === 0 || word !== 'run'),
  );
  if (before.join(' ') === after.join(' ')) return [];
  const start = (from: string[], to: string[]): Adjustment[] => [{ kind: 'start', from: spell(from), to: spell(to) }];
  // The failure names the package manager to use, for this command and any other.
  const [was = '', is = ''] = [before[0], after[0]?.replace('npx', 'npm')];
  if (was !== is && [was, is].every((word) => PLAIN_LAUNCHER.test(word)) && said.includes(`use ${is}`))
    return start([was], [is]);
  if (takesSameWords(failed, later)) return start([failed.source.path], [later.source.path]);
  if (failed.task !== later.task) return start(failed.head, [...later.head, ...ownArguments(later, failed)]);

  let shared = 0;
  while (
    shared < Math.min(failed.head.length, later.head.length) &&
    failed.head.at(-1 - shared) === later.head.at(-1 - shared)
  )
    shared++;
  const [from = [], to = []] = [failed, later].map(({ head }) => head.slice(0, head.length - shared));
  const isWrapper = (from.length === 0 && !to.includes('-m')) || (to.length === 0 && !from.includes('-m'));
  // A program that is missing is missing for all its verbs.
  const isElsewhere =
    from.length === 1 &&
    to.length === 1 &&
    !PLAIN_LAUNCHER.test(from[0] ?? '') &&
    programName(from[0] ?? '') === programName(to[0] ?? '');
  if (isWrapper || isElsewhere) return start(from, to);
  // The script that an interpreter is given is the task's.
  const end = shared > 0 && isPathLike(failed.head.at(-1) ?? '') ? -1 : undefined;
  return start(failed.head.slice(0, end), later.head.slice(0, end));
}
