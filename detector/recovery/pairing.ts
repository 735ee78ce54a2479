import { posix } from 'node:path';
import { type Cause, WEIGHTS } from '../failure/causes.ts';
import { FILTERS } from '../shell/programs.ts';
import { isTypo, quotes } from '../words.ts';
import { operandsOf } from './arguments.ts';
import { editsCode } from './code-edits.ts';
import { asWrapperOf, type Command, takesSameWords } from './command.ts';
import type { Pair } from './difference.ts';
import type { Job } from './jobs.ts';
import type { Run } from './run.ts';
import { suspectsOf } from './suspects.ts';

/** Two programs with one of these jobs are alternatives only if they work on the same thing. */
const BROAD: readonly (Job | undefined)[] = ['install', 'configure', 'create', 'clean', 'prepare', 'serve', 'snippet'];
const FILE_NAME = /[\w-]{1,60}\.[a-z]\w{0,5}\b/g;
const MAX_SEARCHED_LENGTH = 2000;
/** The share of its words that a snippet must have kept to be the same program. */
const SAME_SNIPPET = 0.7;

/** The ways in which a later call runs the very task that failed, however it is started. */
export function reruns(failure: Run, proof: Run): Pair[] {
  return suspectsOf(failure).flatMap((failed) =>
    proof.commands.flatMap((later) => {
      // A setting can make git refuse even a look, and then any look that works shows that it was mended.
      if (failure.causes[0]?.kind === 'setting' && [failed, later].every(({ job }) => job === 'compare'))
        return { failed, failure, later: { ...later, task: failed.task, head: failed.head }, proof };
      const pair = canProve(failed, later) ? alignTasks(failed, later) : undefined;
      const isRefresh = later.job === 'refresh' && failed.job !== 'refresh';
      const isSameCode =
        failed.task !== 'snippet' || failure.causes[0]?.kind === 'missing-program' || isSameSnippet(failed, later);
      return pair && !isRefresh && isSameCode ? { ...pair, failure, proof } : [];
    }),
  );
}

/** Another program or script of the later call that does the job of the one that failed. `isNext`: nothing ran between. */
export function standIn(failure: Run, proof: Run, cause: Cause, isNext: boolean): Pair | undefined {
  const failed = suspectsOf(failure).at(-1);
  const isNew = (later: Command): boolean => failure.commands.every(({ task }) => task !== later.task);
  const later =
    failed &&
    proof.commands.find((one) => {
      if (
        !isNew(one) ||
        (one.job === 'refresh' && failed.job !== 'refresh') ||
        !canProve(failed, one) ||
        isTypo(failed.task, one.task)
      )
        return false;
      if (cause.kind === 'missing-program' && takesSameWords(failed, one)) return true;
      if (failed.job !== undefined && failed.job === one.job && hasSameJob(failed, one, cause)) return true;
      return (
        (isNext || lacksVerb(failed, cause)) &&
        !editsCode(one.source) &&
        sharesSubject({ failed, failure, later: one, proof }, cause)
      );
    });
  return failed && later && { failed, failure, later, proof };
}

/** Whether both were given the same tests or files, or one of them none. */
export function sharesWork({ failed, later }: Pick<Pair, 'failed' | 'later'>): boolean {
  const [before, after] = [stemsOf(failed), stemsOf(later)];
  return before.length === 0 || after.length === 0 || before.some((stem) => isAmong(stem, after));
}

/** Whether the later command does all that the failed one did, so that what it does not print is gone. */
export function coversWork({ failed, later }: Pair): boolean {
  const [before, after] = [stemsOf(failed), stemsOf(later)];
  return after.length === 0 || (before.length > 0 && before.every((stem) => isAmong(stem, after)));
}

export function onlyAsks({ args }: Command['source']): boolean {
  return args.some((arg) => /^--?(?:version|help|list|dry-run|show[\w-]+)$/.test(arg));
}

/** Asking for a version does no job, and neither does the same command in a sibling package. */
function canProve(failed: Command, later: Command): boolean {
  const isSibling = failed.folder !== later.folder && posix.dirname(failed.folder) === posix.dirname(later.folder);
  const [one, other] = [failed, later].map(
    ({ head }) => /(?:-F|--filter)[ =](?:@\S+\/)?(\S+)/.exec(head.join(' '))?.[1],
  );
  const givesUp = later.source.effect === 'look' && failed.source.effect !== 'look';
  return (
    (!onlyAsks(later.source) || onlyAsks(failed.source)) && !givesUp && !isSibling && (!one || !other || one === other)
  );
}

function alignTasks(failed: Command, later: Command): Pick<Pair, 'failed' | 'later'> | undefined {
  if (failed.task === later.task && hasSameVerb(failed, later)) return { failed, later };
  if (failed.task === later.task) {
    // A verb that was put before the same arguments is part of how it is started.
    const start = later.args.length - failed.args.length;
    if (start <= 0 || later.args.slice(start).join(' ') !== failed.args.join(' ')) return undefined;
    return { failed, later: { ...later, head: [...later.head, ...later.args.slice(0, start)], args: failed.args } };
  }
  const [wrappedLater, wrappedFailed] = [asWrapperOf(later, failed), asWrapperOf(failed, later)];
  if (wrappedLater?.task === failed.task) return { failed, later: wrappedLater };
  return wrappedFailed?.task === later.task ? { failed: wrappedFailed, later } : undefined;
}

/** A program that no list knows may take a verb too, and two verbs are two jobs. */
export function hasSameVerb(failed: Command, later: Command): boolean {
  if (failed.job !== undefined || failed.head.length > 1 || failed.source.effect === 'look') return true;
  const [one, other] = [failed, later].map(({ args: [first = ''] }) => (/^[a-z][a-z-]+$/.test(first) ? first : ''));
  return one === other;
}

function hasSameJob(failed: Command, later: Command, { kind, weight }: Cause): boolean {
  if (failed.job === 'vcs' || failed.job === 'compare' || kind === 'path' || kind === 'shell') return false;
  // `build:esm` is another job than a missing `build:grammar`.
  if (kind === 'missing-script' && [failed, later].every(({ task }) => task.includes(':'))) return false;
  if (BROAD.includes(failed.job)) return operandsOf(failed).join() === operandsOf(later).join();
  return weight === WEIGHTS.known || sharesWork({ failed, later });
}

/** `npm run css` for a missing `build:css`, or `od` on the file that a missing `xxd` was to show. */
function sharesSubject({ failed, later, failure, proof }: Pair, cause: Cause): boolean {
  const { kind, name } = cause;
  if (lacksVerb(failed, cause)) {
    const isSameRunner = later.source.program === failed.source.program && later.source.effect !== 'look';
    const mayDoIt = later.job === undefined || failed.job === undefined;
    return partsOf(later.task).includes(partsOf(failed.task).at(-1) ?? '') || (isSameRunner && mayDoIt);
  }
  const isRefused = kind === 'usage' || (kind === 'missing-program' && name === failed.source.program);
  // Looking at the file that a run was to work on is giving up.
  const isAlike = FILTERS.has(failed.source.program)
    ? later.job === 'snippet' || later.job === 'dump'
    : later.job === undefined && [failed, later].every(({ source }) => source.effect === 'run');
  return isRefused && isAlike && sharesFile(failure.line, proof.line);
}

function isSameSnippet(failed: Command, later: Command): boolean {
  const [before = [], after = []] = [failed, later].map(({ args, source }) => [
    ...new Set(`${args.join(' ')} ${source.input ?? ''}`.slice(0, MAX_SEARCHED_LENGTH).match(/[\w./@-]+/g)),
  ]);
  return before.filter((word) => after.includes(word)).length >= before.length * SAME_SNIPPET;
}

function stemsOf(command: Command): string[] {
  return operandsOf(command).flatMap((operand) => posix.basename(operand.replace(/\/\.\.\.$/, '')).split('.')[0] || []);
}

function isAmong(stem: string, others: string[]): boolean {
  return others.some((other) => stem.includes(other) || other.includes(stem));
}

function sharesFile(one: string, other: string): boolean {
  return (one.slice(0, MAX_SEARCHED_LENGTH).match(FILE_NAME) ?? []).some((name) => other.includes(name));
}

/** The runner has no such script, target or verb, in known words or by quoting it. */
function lacksVerb({ head, job }: Command, { kind, line }: Cause): boolean {
  return (
    kind === 'missing-script' ||
    (kind === 'other' &&
      head.length > 1 &&
      job !== 'vcs' &&
      quotes(line, head.at(-1) ?? '') &&
      !/\.\w+$/.test(head.at(-1) ?? ''))
  );
}

function partsOf(task: string): string[] {
  return (task.split(' ').at(-1) ?? '').split(/[:_-]/);
}
