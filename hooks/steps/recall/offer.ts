import type { Attempt } from '../../../detector/index.ts';
import { type Fitting, fitRemedy, readRemedy } from '../../../detector/index.ts';
import {
  type CatalogEntry,
  isDoubtful,
  loadEntry,
  openCatalog,
  type RecallableLesson,
  recordRecall,
} from '../../../lessons/recall/index.ts';
import { isMutedCall } from '../../mutes.ts';
import type { Note, Observed, RecordedEvent } from '../../step.ts';
import { digestedKeywords, traitsOf } from './call-traits.ts';
import { type LessonNote, lessonsThatFit, lessonTexts, type Occasion, REASONS, userLine } from './notes.ts';
import { findSame, MAX_REMEMBERED, openRecallState, type RecallState } from './state.ts';

interface Candidate {
  entry: CatalogEntry;
  /** Absent for a lesson that is owed from an earlier event. */
  failure?: Pick<Observed, 'attempt' | 'call'> & Partial<Pick<Observed, 'result'>>;
}

/** Recalls a lesson as if it had matched. Nothing comes of one that is unknown, muted or already given. */
export async function recallByName(recorded: RecordedEvent, name: string, attempt: Attempt): Promise<Note[]> {
  const entry = (await openCatalog(recorded)).entries.find((candidate) => candidate.name === name);
  const known = entry && findSame(openRecallState(recorded.sessionFolder).read().recalled, entry);
  return entry && known?.delivery !== 'given' ? offer(recorded, [{ entry, failure: { attempt } }]) : [];
}

/** In `block` mode, the lesson as the reason for refusing a retry that ignores it. */
export async function refuseRetry(recorded: RecordedEvent, seen: RecallState): Promise<Note[]> {
  const { event, refusable, mutes } = recorded;
  if (event.type !== 'before' || !refusable || isMutedCall(mutes(), event.call)) return [];
  const ignored = seen.recalled.filter(
    ({ name, watch }) =>
      watch?.stage === 'ignored' && watch.action === refusable.action && !mutes().lessons.includes(name),
  );
  if (ignored.length === 0) return [];
  const { entries } = await openCatalog(recorded);
  const lesson = ignored
    .flatMap((one) => findSame(entries, one) ?? [])
    .flatMap((entry) => loadEntry(entry) ?? [])
    .find((candidate) => !isDoubtful(recorded, candidate));
  if (!lesson) return [];
  return notesOf(recorded, [{ lesson, cause: 'refused', isDoubtful: false }]).map(({ toModel, ...note }) => ({
    ...note,
    refusal: toModel,
  }));
}

export function offer(recorded: RecordedEvent, candidates: readonly Candidate[]): Note[] {
  const chosen = choose(recorded, candidates);
  if (chosen.length === 0) return [];
  const lessonNotes = openRecallState(recorded.sessionFolder).update((state) =>
    chosen.flatMap(({ lesson, failure, fitting }): LessonNote[] => {
      const cause = remember(state, lesson, failure, recorded);
      return cause ? [{ lesson, cause, fitting, isDoubtful: isDoubtful(recorded, lesson) }] : [];
    }),
  );
  for (const { lesson } of lessonNotes) recordRecall(recorded, lesson, recorded.digest(recorded.event.session));
  return notesOf(recorded, lessonNotes);
}

/** The best few, even if already given. Otherwise each repeat of a failure would bring the next, weaker match. */
function choose(
  recorded: RecordedEvent,
  candidates: readonly Candidate[],
): (Candidate & { lesson: RecallableLesson; fitting?: Fitting })[] {
  const { maxLessons, maxCharacters } = recorded.config.recall;
  const chosen: ReturnType<typeof choose> = [];
  for (const candidate of candidates) {
    if (chosen.length >= Math.min(maxLessons, lessonsThatFit(maxCharacters))) break;
    const { name } = candidate.entry;
    if (recorded.mutes().lessons.includes(name) || chosen.some(({ entry }) => entry.name === name)) continue;
    const lesson = loadEntry(candidate.entry);
    const { call, result } = candidate.failure ?? {};
    const remedy = lesson && call && result && readRemedy(lesson.fix);
    const fitting = remedy && fitRemedy(remedy, { call, result }, recorded.project.root);
    // A remedy that the call has already, or that is for another command, would mislead.
    if (lesson && (fitting || !remedy)) chosen.push({ ...candidate, lesson, fitting });
  }
  return chosen;
}

/** Notes that a lesson applies, and says why it is to be given now, if at all. */
function remember(
  state: RecallState,
  lesson: RecallableLesson,
  failure: Candidate['failure'],
  { digest, callCount, reachesModel }: RecordedEvent,
): Occasion | undefined {
  const known = findSame(state.recalled, lesson);
  const recalled = known ?? { home: lesson.home, name: lesson.name, cues: [], delivery: 'owed' };
  if (!known) state.recalled = [...state.recalled, recalled].slice(-MAX_REMEMBERED);
  let cause: Occasion | undefined = recalled.delivery === 'given' ? undefined : 'matched';
  if (failure) {
    const { attempt, call } = failure;
    const { job, purpose } = traitsOf(call, digest);
    const stage = recalled.watch?.stage ?? 'ignored';
    const isRetry = stage === 'ignored' && recalled.watch?.action === attempt.action;
    const failures = isRetry ? (recalled.watch?.failures ?? 0) + 1 : 1;
    // As with a reminder, only when the count doubles: an agent may have good reason to go another way.
    if (isRetry && Number.isInteger(Math.log2(failures))) cause ??= 'retried';
    if (stage === 'ignored') recalled.cues = digestedKeywords(lesson.fix, call, digest);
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

function notesOf({ config }: RecordedEvent, lessonNotes: readonly LessonNote[]): Note[] {
  const texts = lessonTexts(lessonNotes, config.recall.maxCharacters);
  return lessonNotes.map((lessonNote, index) => ({
    source: { kind: 'lesson', name: lessonNote.lesson.name },
    why: REASONS[lessonNote.cause],
    toModel: texts[index],
    toUser: lessonNote.cause === 'retried' ? undefined : userLine(lessonNote),
  }));
}
