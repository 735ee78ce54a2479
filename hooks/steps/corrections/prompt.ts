import { countRepeats, openPrompts, type PromptReading, readPrompt } from '../../../lessons/corrections/index.ts';
import { logError } from '../../../store/index.ts';
import type { Note, RecordedEvent } from '../../step.ts';
import { countNeed, noteNewRequest } from '../promotion/episodes.ts';
import { openSessionNeeds } from '../promotion/state.ts';
import { CORRECTION_RULE, correctionNote } from './notes.ts';

/** Runs on each of the user's own prompts. */
export async function onPrompt(recorded: RecordedEvent, prompt: string): Promise<Note[]> {
  const reading = recorded.config.corrections.enabled ? readPrompt(recorded, prompt) : undefined;
  const times = remember(recorded, reading);
  const isRepeat = times > 1;
  if (!reading || !(reading.isCorrection || isRepeat)) {
    noteNewRequest(recorded);
    return [];
  }
  const { standingLessonFor } = await import('../../../lessons/corrections/lazy.ts');
  const lesson = await standingLessonFor(recorded, reading.typed);
  const { rules, lessons } = recorded.mutes();
  // A template's rules are heard the first time that it is sent.
  const isTemplate = reading.instructions.length > 0 && times === 0;
  const isDue =
    recorded.reachesModel && !isTemplate && !rules.includes(CORRECTION_RULE) && claimNote(recorded, reading);
  const notes = isDue ? [correctionNote(!reading.isCorrection, lesson?.name)] : [];
  if (!lesson?.agrees || lessons.includes(lesson.name)) return notes;
  return [
    ...notes,
    ...((await countNeed(recorded, lesson).catch((error) => logError(recorded.home, 'promotion', error))) ?? []),
  ];
}

/** Returns how often an instruction of this prompt has now been given. */
function remember(recorded: RecordedEvent, reading: PromptReading | undefined): number {
  const { digest, event, callCount, agent } = recorded;
  const prompts = openPrompts(recorded);
  const session = digest(event.session);
  if (!reading?.instructions.length && prompts.read().latest?.session === session) return 0;
  return prompts.update((data) => {
    data.latest = { session, agent: agent.id };
    return reading ? countRepeats(data.said, reading, digest(`${event.session} ${callCount}`), digest) : 0;
  });
}

/** False when the last correction note was for this same prompt. */
function claimNote({ rootSessionFolder, digest }: RecordedEvent, { typed }: PromptReading): boolean {
  return openSessionNeeds(rootSessionFolder).update((state) => {
    const earlier = state.noted;
    state.noted = digest(typed);
    return state.noted !== earlier;
  });
}
