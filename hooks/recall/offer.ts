import type { Attempt } from '../../detector/attempt.ts';
import { type CatalogEntry, loadEntry, openCatalog, type RecallableLesson } from '../../lessons/catalog.ts';
import { isDoubtful, recordRecall } from '../../lessons/usage.ts';
import { isMutedCall } from '../mutes.ts';
import { type Cause, lessonsThatFit, lessonTexts, REASONS, type Telling, userLine } from '../notes/lessons.ts';
import type { Moment, Note, Observed } from '../step.ts';
import { digestedCues, signsOf } from './signs.ts';
import { findSame, MAX_REMEMBERED, openRecallState, type RecallState } from './state.ts';

interface Candidate {
  entry: CatalogEntry;
  /** Absent for a lesson that is owed from an earlier event. */
  failure?: Pick<Observed, 'attempt' | 'call'>;
}

/** Recalls a lesson as if it had matched. Nothing comes of one that is unknown, muted or already given. */
export async function recallByName(moment: Moment, name: string, attempt: Attempt): Promise<Note[]> {
  const entry = (await openCatalog(moment)).entries.find((candidate) => candidate.name === name);
  const known = entry && findSame(openRecallState(moment.sessionFolder).read().recalled, entry);
  return entry && known?.delivery !== 'given' ? offer(moment, [{ entry, failure: { attempt } }]) : [];
}

/** In `block` mode, the lesson as the reason for refusing a retry that ignores it. */
export async function refuseRetry(moment: Moment, seen: RecallState): Promise<Note[]> {
  const { event, refusable, mutes } = moment;
  if (event.type !== 'before' || !refusable || isMutedCall(mutes(), event.call)) return [];
  const ignored = seen.recalled.filter(
    ({ name, watch }) =>
      watch?.stage === 'ignored' && watch.action === refusable.action && !mutes().lessons.includes(name),
  );
  if (ignored.length === 0) return [];
  const { entries } = await openCatalog(moment);
  const lesson = ignored
    .flatMap((one) => findSame(entries, one) ?? [])
    .flatMap((entry) => loadEntry(entry) ?? [])
    .find((candidate) => !isDoubtful(moment, candidate));
  if (!lesson) return [];
  return notesOf(moment, [{ lesson, cause: 'refused', isDoubtful: false }]).map(({ toModel, ...note }) => ({
    ...note,
    refusal: toModel,
  }));
}

export function offer(moment: Moment, candidates: readonly Candidate[]): Note[] {
  const chosen = choose(moment, candidates);
  if (chosen.length === 0) return [];
  const tellings = openRecallState(moment.sessionFolder).update((state) =>
    chosen.flatMap(({ lesson, failure }): Telling[] => {
      const cause = remember(state, lesson, failure, moment);
      return cause ? [{ lesson, cause, isDoubtful: isDoubtful(moment, lesson) }] : [];
    }),
  );
  for (const { lesson } of tellings) recordRecall(moment, lesson, moment.digest(moment.event.session));
  return notesOf(moment, tellings);
}

/** The best few, whether or not they have been given: a repeated failure must not work its way down the list. */
function choose(moment: Moment, candidates: readonly Candidate[]): (Candidate & { lesson: RecallableLesson })[] {
  const { maxLessons, maxCharacters } = moment.config.recall;
  const chosen: ReturnType<typeof choose> = [];
  for (const candidate of candidates) {
    if (chosen.length >= Math.min(maxLessons, lessonsThatFit(maxCharacters))) break;
    const { name } = candidate.entry;
    if (moment.mutes().lessons.includes(name) || chosen.some(({ entry }) => entry.name === name)) continue;
    const lesson = loadEntry(candidate.entry);
    if (lesson) chosen.push({ ...candidate, lesson });
  }
  return chosen;
}

/** Notes that a lesson applies, and says why it is to be given now, if at all. */
function remember(
  state: RecallState,
  lesson: RecallableLesson,
  failure: Candidate['failure'],
  { digest, callCount, reachesModel }: Moment,
): Cause | undefined {
  const known = findSame(state.recalled, lesson);
  const recalled = known ?? { home: lesson.home, name: lesson.name, cues: [], delivery: 'owed' };
  if (!known) state.recalled = [...state.recalled, recalled].slice(-MAX_REMEMBERED);
  let cause: Cause | undefined = recalled.delivery === 'given' ? undefined : 'matched';
  if (failure) {
    const { attempt, call } = failure;
    const { job, purpose } = signsOf(call, digest);
    const stage = recalled.watch?.stage ?? 'ignored';
    const isRetry = stage === 'ignored' && recalled.watch?.action === attempt.action;
    const failures = isRetry ? (recalled.watch?.failures ?? 0) + 1 : 1;
    // As with a reminder, only when the count doubles: an agent may have good reason to go another way.
    if (isRetry && Number.isInteger(Math.log2(failures))) cause ??= 'retried';
    if (stage === 'ignored') recalled.cues = digestedCues(lesson.fix, call, digest);
    recalled.watch = {
      action: attempt.action,
      failure: attempt.failure,
      job,
      purpose,
      since: callCount,
      stage,
      failures,
    };
  }
  if (cause) recalled.delivery = reachesModel ? 'given' : 'owed';
  return reachesModel ? cause : undefined;
}

function notesOf({ config }: Moment, tellings: readonly Telling[]): Note[] {
  const texts = lessonTexts(tellings, config.recall.maxCharacters);
  return tellings.map((telling, index) => ({
    source: { kind: 'lesson', name: telling.lesson.name },
    why: REASONS[telling.cause],
    toModel: texts[index],
    toUser: telling.cause === 'retried' ? undefined : userLine(telling),
  }));
}
