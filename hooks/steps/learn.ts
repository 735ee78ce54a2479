import { existsSync } from 'node:fs';
import { logError } from '../../store/error-log.ts';
import { openRecallState } from '../recall/state.ts';
import type { Step } from '../step.ts';

/** Learns from more than failures: corrections, lessons that keep being needed, and sessions that have ended. */
export const learn: Step = async (moment) => {
  const { event, observed, config } = moment;
  const isRoot = !event.subagent;
  if (event.type === 'prompt') {
    return isRoot && event.isFromUser ? (await import('../learn/prompt.ts')).onPrompt(moment, event.text) : [];
  }
  if (config.distill && isRoot && (event.type === 'start' || event.type === 'end')) {
    const { distilWhenDue } = await import('../learn/distil.ts');
    await distilWhenDue(moment).catch((error) => logError(moment.home, 'distil', error));
  }
  if (event.type === 'start') return (await import('../learn/episodes.ts')).ladderNotes(moment);
  const mayShowNeed = event.type === 'stop' || observed.some(({ attempt }) => attempt.outcome === 'failed');
  const hasLessons = mayShowNeed && existsSync(openRecallState(moment.sessionFolder).file);
  return hasLessons ? (await import('../learn/episodes.ts')).neededLessons(moment) : [];
};
