import { type PromptReading, readPrompt } from '../../lessons/corrections/read-prompt.ts';
import { countSayings, openPrompts } from '../../lessons/corrections/repeats.ts';
import { logError } from '../../store/error-log.ts';
import { CORRECTION_RULE, correctionNote } from '../notes/learning.ts';
import type { Moment, Note } from '../step.ts';
import { noteNewRequest, sight } from './episodes.ts';
import { openLearnState } from './state.ts';

/** Runs on each of the user's own prompts. */
export async function onPrompt(moment: Moment, prompt: string): Promise<Note[]> {
  const reading = moment.config.corrections.enabled ? readPrompt(moment, prompt) : undefined;
  const isRepeat = remember(moment, reading) > 1;
  if (!reading || !(reading.isCorrection || isRepeat)) {
    noteNewRequest(moment);
    return [];
  }
  const { standingLessonFor } = await import('../../lessons/corrections/standing.ts');
  const lesson = await standingLessonFor(moment, reading.typed);
  const { rules, lessons } = moment.mutes();
  const isDue = moment.reachesModel && !rules.includes(CORRECTION_RULE) && claimNote(moment, reading);
  const notes = isDue ? [correctionNote(!reading.isCorrection, lesson?.name)] : [];
  if (!lesson?.agrees || lessons.includes(lesson.name)) return notes;
  return [...notes, ...((await sight(moment, lesson).catch((error) => logError(moment.home, 'learn', error))) ?? [])];
}

/** Returns how often an instruction of this prompt has now been given. */
function remember(moment: Moment, reading: PromptReading | undefined): number {
  const { digest, event, callCount, agent } = moment;
  const prompts = openPrompts(moment);
  const session = digest(event.session);
  if (!reading?.instructions.length && prompts.read().latest?.session === session) return 0;
  return prompts.update((data) => {
    data.latest = { session, agent: agent.id };
    return reading ? countSayings(data.said, reading, digest(`${event.session} ${callCount}`), digest) : 0;
  });
}

/** The same words again get no second note: the agent has been asked. */
function claimNote({ rootSessionFolder, digest }: Moment, { typed }: PromptReading): boolean {
  return openLearnState(rootSessionFolder).update((state) => {
    const earlier = state.noted;
    state.noted = digest(typed);
    return state.noted !== earlier;
  });
}
