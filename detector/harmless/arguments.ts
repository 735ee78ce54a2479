import { type Command, isAssignment, toVariable } from './command.ts';
import { dangerInName, gitVerb, RISKS, type Risk } from './dangers.ts';
import { inProject, type Place } from './folders.ts';
import { type Job, namesJob } from './known.ts';
import { riskOfVariable } from './variables.ts';
import { isFlag, looksLikePath, wordSet, wordsIn } from './words.ts';

/** A long flag is ordinary when it is made of these words alone. */
const ORDINARY = wordSet(`verbose quiet silent debug help version json color colors format reporter log level progress
  timeout port jobs workers threads parallel serial max min memory size old space in band run runs watch ci headless
  offline prefer frozen lockfile locked immutable config configuration project projects workspace workspaces filter prefix
  cwd dir directory root rootdir path manifest package packages module modules features feature tags tag target profile
  env mode locale encoding test tests name pattern spec suite lib bin bins doc example examples dev save exact group extra
  extras with editable requirement upgrade python build detach wait init recursive depth unshallow oneline stat short
  cached staged only check noemit emit write fix cov coverage pool experimental vm import type types platform browser
  bail fail fast maxfail count race tb nocapture batch console stacktrace info file files isolate strip shard dry list
  grep environment conditions include`);
/** What `--no-…` may turn off. */
const COMFORTS = wordSet(`cache dir color colors colour watch watchman daemon pager progress header emit edit
  interaction ansi tty fund deps root sync build restore run capture default features file parallelism threads fail fast`);
/** These widen a flag to everything, which is ordinary only for a build or a test. */
const WIDE = wordSet('all release');
const SHORT_FLAGS: Record<Job | 'other', RegExp> = {
  work: /^-(?:[abcdjlmnpqrstvwxABCFGPS]{1,3}|j\d+|n\d+|pl|am)$/,
  install: /^-[eqrvwCDEFU]$/,
  look: /^-(?:[a-bd-np-zA-NP-Z]{1,6}\d*|\d+|[co])$/,
  setup: /^-[dfpq]$/,
  other: /^-(?:q|v{1,3})$/,
};
/** The same letters mean something else to these. */
const SHORT_EXCEPTIONS: [program: RegExp, flag: RegExp, isOrdinary: boolean][] = [
  [/^gradle/, /^-x$/, false],
  [/^pylint$/, /^-d$/, false],
  [/^(?:cargo|rustc)$/, /^-A$/, false],
  [/^(?:pytest|unittest)$/, /^-k$/, true],
  [/^(?:clang-format|shfmt)$/, /^-i$/, true],
  [/^(?:g?make|mvnw?)$/, /^-f$/, true],
  [/^(?:gcc|g\+\+|clang|rustc)$/, /^-(?:[lI][\w/]+|O\d|g|std=[\w+]+)$/, true],
  [/^git$/, /^-[bCm]$/, true],
];
/** Leaving one of these out lets a command do more, or check less. */
const SAFEGUARDS =
  wordSet(`dry dryrun check verify strict frozen locked immutable lease noop whatif simulate interactive
  sandbox secure ssl tls hashes werror warnings threshold under readonly ff ignore no`);
const REMOTE = /:\/\/|^git[@+]|^(?:github|gitlab|npm):/;
const BRANCH_VERBS = wordSet('checkout switch merge rebase pull fetch branch worktree cherry-pick add');
const TAKES_MESSAGE = /^(?:-a?m|--message)$/;

interface Judged {
  command: Command;
  job: Job | undefined;
  place: Place;
}

/** The risk of the argument at this index, which the fix has added or changed. */
export function riskOfArgument(index: number, judged: Judged): Risk | undefined {
  const { command, job } = judged;
  const [word = '', previous = ''] = [command.args[index], command.args[index - 1]];
  if (command.program === 'git' && TAKES_MESSAGE.test(previous)) return /\$\(|`/.test(word) ? RISKS.unknown : undefined;
  if (command.program === 'git' && [word, previous].includes('-c')) {
    const isAuthor = /^user\.\w+=/.test(word) && !riskOfVariable(...toVariable(word), judged.place);
    return word === '-c' || isAuthor ? undefined : RISKS.unknown;
  }
  if (word === '--' && job) return undefined;
  if (!isFlag(word)) return riskOfOperand(word, previous, judged);
  const [flag, value] = word.includes('=') ? toVariable(word) : [word];
  const exception = SHORT_EXCEPTIONS.find(([program, short]) => program.test(command.program) && short.test(word));
  if (exception) return exception[2] ? undefined : RISKS.unchecks;
  if (SHORT_FLAGS[job ?? 'other'].test(word)) return undefined;
  return riskOfFlag(flag, job) ?? (value === undefined ? undefined : riskOfOperand(value, flag, judged));
}

export function riskOfDropping(word: string, job: Job | undefined): Risk | undefined {
  if (!isFlag(word) || job === 'look') return undefined;
  const words = wordsIn(word);
  const isComfort = words[0] === 'no' && words.slice(1).every((one) => COMFORTS.has(one));
  // Without these a formatter writes, as it is meant to.
  if (job === 'work' && /^--(?:check|dry-run|verify-no-changes)$/.test(word)) return undefined;
  const isSafeguard = words.some((one) => SAFEGUARDS.has(one)) || (!job && /^-[in]$/.test(word));
  return isSafeguard && !isComfort ? RISKS.unchecks : undefined;
}

function riskOfFlag(flag: string, job: Job | undefined): Risk | undefined {
  const words = wordsIn(flag);
  if (words[0] === 'no') return words.slice(1).every((word) => COMFORTS.has(word)) ? undefined : RISKS.unchecks;
  const isOrdinary = (word: string): boolean => ORDINARY.has(word) || (job !== undefined && WIDE.has(word));
  if (words.length > 0 && words.every(isOrdinary)) return undefined;
  return dangerInName(flag) ?? RISKS.unknown;
}

function riskOfOperand(word: string, previous: string, { command, job, place }: Judged): Risk | undefined {
  const { program, path, args } = command;
  if (REMOTE.test(word)) return RISKS.downloads;
  if (/\$\(|`|[<>]\(/.test(word) && inProject(word, place) === undefined) return RISKS.unknown;
  if (job === 'setup' && /^(?:source|\.)$/.test(path) && /^(?:~|\$HOME)\/\.(?:nvm|cargo)\//.test(word))
    return undefined;
  if (inProject(word, place) === undefined) return RISKS.leaves;
  if (job === 'look') return undefined;
  if (job === 'work' && /\w@/.test(word)) return RISKS.downloads;
  if (job === 'work' && /(?:^| )not |^!|^no:/.test(word)) return RISKS.unchecks;
  if (isAssignment(word) && job !== 'install') return riskOfVariable(...toVariable(word), place);
  if (/^(?:false|off|0)$/.test(word) && isFlag(previous) && riskOfDropping(previous, job)) return RISKS.unchecks;
  // To npm, `someone/fork` is a repository to fetch.
  if (job === 'install' && /^(?:npm|pnpm|yarn|bun)$/.test(program) && !isFlag(previous) && /^\w[^/]*\//.test(word))
    return RISKS.downloads;
  if (job) return looksLikePath(word) || namesJob(word) ? undefined : dangerInName(word);
  if (program === 'git' && BRANCH_VERBS.has(gitVerb(args)))
    return /^\w[\w./~^-]*$/.test(word) ? undefined : RISKS.unknown;
  // To an unknown program any other word may be a verb.
  const isValue = /^--./.test(previous) && !riskOfFlag(previous, job) && /^[\w.,:-]*$/.test(word);
  return (
    dangerInName(word) ?? (isValue || (/^[\w./-]+$/.test(word) && looksLikePath(word)) ? undefined : RISKS.unknown)
  );
}
