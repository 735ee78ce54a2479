import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { Digest, Workspace } from '../../config/index.ts';
import type { Obstacle } from '../../detector/index.ts';
import { type Adjustment, findObstacles, readRemedy, WEIGHTS } from '../../detector/index.ts';
import type { ChangeList } from '../../gate/index.ts';
import { digestKey, faultsOf, standingOf } from '../../gate/index.ts';
import { openDigester } from '../../store/index.ts';
import { counted } from '../../text/index.ts';
import { type Lesson, lessonFile, listLessons } from '../file/index.ts';
import { failureOf, matchLessons, matchUntrusted } from '../recall/index.ts';
import { backtestOn, faultOfRecord, type TrackRecord, withRecord } from './backtest.ts';
import { composeLesson } from './compose.ts';
import { type Located, openEvidence } from './evidence.ts';
import { asGuard } from './guard.ts';
import { linesOf, timesHelped } from './hints.ts';
import { recoveryId } from './learn.ts';
import { isKnownElsewhere, sessionsCounted } from './ledger.ts';
import { freeName, newLesson } from './lesson-changes.ts';
import { reviseLesson } from './revise.ts';
import type { Solution } from './solution.ts';
import { draftKey, readSolution } from './solution.ts';
import { isSameTopic, keepsCode, proposedLessons } from './topics.ts';

/** In a hook's time, and outside one. */
export const TESTED_BYTES = { hook: 16e6, command: 256e6 };
/** What a hint that helped adds to its draft's value, which is roughly in calls saved. */
const HELPED_VALUE = 5;
const RUNS_OWN_SCRIPT =
  /^(?:\w+=\S* )*(?:\.|[\w.-]+\/|make|just|rake|(?:p?npm|yarn|bun|mise) run|(?:pnpm|yarn) (?!install|add|exec))/;

export interface Draft {
  list: ChangeList;
  solution: Solution;
  /** It takes the place of a draft that waits. */
  isRevision: boolean;
}

export interface DraftOptions {
  origin: 'capture' | 'scan';
  /** Whether an obstacle that one session met is worth a draft. */
  isEarned?: (obstacle: Obstacle<Located>) => boolean;
  testedBytes: number;
  /** Told of a fix whose failure has no words that a trigger could know it by. */
  onVague?: () => void;
}

interface Candidate extends Lesson {
  solution: Solution;
  /** The line that its proposal is known by. */
  cause: Digest;
  sessions: number;
  value: number;
  everywhere: boolean;
  isRevision: boolean;
}

/**
 * The lessons that obstacles have earned, each tested on the project's past: a new lesson, or an edit of the one on
 * its topic. Needs no model, and writes nothing. Propose each before asking for the next, which may repeat it.
 */
export async function* draftLessons(
  workspace: Workspace,
  obstacles: readonly Obstacle<Located>[],
  options: DraftOptions,
): AsyncGenerator<Draft> {
  // Each with its guard first, if it may be one.
  const choices: Candidate[][] = [];
  for (const obstacle of obstacles) {
    const candidate = await candidateFor(workspace, obstacle, options);
    if (!candidate || !changesFor(workspace, candidate) || (await awaitsTrust(workspace, candidate))) continue;
    const guard = asGuard(candidate, candidate.solution.remedy, obstacle[0].sightings);
    choices.push(guard ? [guard, candidate] : [candidate]);
  }
  const { transcripts } = openEvidence(workspace).read();
  const own = obstacles.flat().flatMap(({ sightings }) => sightings.map(({ transcript }) => transcript));
  const files = [...new Set([...transcripts.filter((file) => !own.includes(file)), ...own])];
  const test = await backtestOn(choices.flat(), files, workspace.project.root, options.testedBytes);
  for (const choice of choices) {
    const candidate = choice.find((one) => isConvincing(test.recordOf(one)));
    if (!candidate) continue;
    const evidence = withRecord('', test.recordOf(candidate));
    const list = changesFor(workspace, { ...candidate, evidence });
    if (!list || list.changes.some((change) => faultsOf(change, workspace.config).length > 0)) continue;
    const { solution, value, isRevision } = candidate;
    yield {
      list: { ...list, origin: options.origin, value, isProofSeen: solution.recovery.hasPassed },
      solution,
      isRevision,
    };
  }
}

/** A fix that failed as often as it worked is not at fault yet, and has earned no lesson either. */
function isConvincing(record: TrackRecord): boolean {
  return !faultOfRecord(record) && (record.tried === 0 || record.worked * 2 > record.tried);
}

async function candidateFor(
  workspace: Workspace,
  obstacle: Obstacle<Located>,
  options: DraftOptions,
): Promise<Candidate | undefined> {
  const digest = openDigester(workspace.home);
  const [lead] = obstacle;
  const sightings = obstacle.flatMap((verdict) => verdict.sightings);
  const sessions = new Set([...sightings.map(({ session }) => session), ...sessionsCounted(workspace, lead.cause)])
    .size;
  const isElsewhere = isKnownElsewhere(workspace, recoveryId(lead, digest));
  if (sessions + Number(isElsewhere) < workspace.config.proposals.afterSessions && !options.isEarned?.(obstacle))
    return undefined;

  // As evidence grows another line may come to name the obstacle, and the user's answer holds for that one too.
  const answers = linesOf(obstacle).map((cause) => ({ cause, standing: standingOf(workspace, draftKey(cause)) }));
  if (answers.some(({ standing }) => standing === 'rejected' || standing === 'replaced')) return undefined;
  const { cause = lead.cause, standing } = answers.find((answer) => answer.standing) ?? {};
  const solution = await readSolution(standing === 'applied' ? afterCorrection(obstacle) : obstacle, digest);
  const lesson = solution && composeLesson(solution, workspace.now);
  if (solution && !lesson) options.onVague?.();
  if (!solution || !lesson) return undefined;
  // A fault in the code that another runner did not show, once, may be a real bug.
  const isLuck = lead.weight < WEIGHTS.error && solution.remedy.changes[0]?.kind === 'start' && lead.support < 2;
  if (isLuck && solution.lines[0]?.cause.kind === 'code') return undefined;

  const everywhere = isElsewhere && !solution.remedy.changes.some(isLocal);
  const attempts = Math.max(...lead.voters.map(({ failures }) => failures));
  const value = sessions * (attempts + 1) + HELPED_VALUE * timesHelped(workspace, obstacle);
  const scope = everywhere ? 'Met in more than one project on this machine.' : undefined;
  return { ...lesson, scope, solution, cause, sessions, value, everywhere, isRevision: standing === 'pending' };
}

/** Once an approved fix has been tried in vain, what worked since counts and the old votes do not. */
function afterCorrection(obstacle: Obstacle<Located>): Obstacle<Located> {
  const [{ sightings, changes }] = obstacle;
  const since = sightings.findLastIndex(({ tried }) => tried.some((key) => key === changes[0]));
  return (since < 0 ? undefined : findObstacles(sightings.slice(since))[0]) ?? obstacle;
}

/** A folder or a script of the project's own means nothing in another project. */
function isLocal(change: Adjustment): boolean {
  if (change.kind === 'step') return change.folder !== undefined || RUNS_OWN_SCRIPT.test(change.command);
  return change.kind === 'start'
    ? RUNS_OWN_SCRIPT.test(change.to)
    : change.kind === 'folder' || change.kind === 'relative';
}

/** One failure can hold two obstacles, and the lesson for one says nothing of the other. */
function areRivals(lesson: Lesson, draft: Lesson): boolean {
  return !readRemedy(lesson.fix) || isSameTopic(lesson, { ...draft, name: '' });
}

/** The team has this lesson, and the user has yet to accept it. */
async function awaitsTrust(workspace: Workspace, candidate: Candidate): Promise<boolean> {
  const lessons = await matchUntrusted(workspace, candidate.solution.meeting.failures.map(failureOf));
  return lessons.some((one) => one.when !== 'always' && one.when.errors.length > 0 && areRivals(one, candidate));
}

function changesFor(workspace: Workspace, candidate: Candidate): ChangeList | undefined {
  const { solution, cause, sessions, value: _, everywhere, isRevision, ...draft } = candidate;
  const matching = <T extends Lesson>(lessons: T[]): T[] =>
    solution.meeting.failures.flatMap((failed) => matchLessons(lessons, failureOf(failed)));
  const isRival = (lesson: Lesson): boolean => areRivals(lesson, draft);
  const { lessons } = listLessons(workspace);
  const matched = matching(lessons).filter(isRival);
  // A trigger with commands alone matches every failure of its program, so it shows no common topic.
  const covering = matched.filter(({ when }) => when !== 'always' && when.errors.length > 0);
  const old = covering[0] ?? lessons.find((lesson) => isSameTopic(lesson, { ...draft, name: '' }));
  if (old) return reviseLesson(workspace, solution, cause, draft, { old, matching: matched });

  const key = draftKey(cause);
  const ownKey = digestKey(workspace, key);
  const waiting = proposedLessons(workspace);
  const own = waiting.find(({ proposal }) => proposal.key === ownKey);
  // The reviewer's words stand until the remedy or the trigger changes.
  if (own?.origin === 'reviewer' && keepsCode(own.fix, draft.fix) && isDeepStrictEqual(own.when, draft.when))
    return undefined;
  const proposed = waiting.filter((other) => other !== own);
  // An approved lesson that is gone was archived on purpose.
  if (matching(proposed).some(isRival) || standingOf(workspace, key) === 'applied') return undefined;
  const home = everywhere ? 'global' : 'project';
  const isTaken = (name: string): boolean =>
    [...lessons, ...proposed].some((other) => other.name === name) || existsSync(lessonFile(workspace, home, name));
  const details = { origin: 'capture', key, isTopical: true, sessions, reason: reasonFor(candidate) };
  return newLesson(workspace, { ...draft, name: freeName(draft.name, isTaken) }, home, details);
}

function reasonFor({ everywhere, sessions, solution }: Candidate): string {
  if (everywhere) return 'This failure was met in more than one project.';
  if (sessions > 1) return `This failure was met in ${sessions} sessions.`;
  return `The fix took ${counted(solution.meeting.failures.length, 'failed attempt')} to find.`;
}
