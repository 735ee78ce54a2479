import { existsSync } from 'node:fs';
import type { Step } from '../../step.ts';
import { openRecallState } from '../recall/state.ts';

/** Counts how often each lesson is needed, and promotes those that keep being needed. */
export const promotion: Step = {
  maySpeakOnCall: ({ mayHaveFailed }) => mayHaveFailed,
  async run(recorded) {
    const { event, observed } = recorded;
    if (event.type === 'prompt') return [];
    if (event.type === 'start') return (await import('./episodes.ts')).promotionNews(recorded);
    const mayShowNeed = event.type === 'stop' || observed.some(({ attempt }) => attempt.outcome === 'failed');
    const hasLessons = mayShowNeed && existsSync(openRecallState(recorded.sessionFolder).file);
    return hasLessons ? (await import('./episodes.ts')).neededLessons(recorded) : [];
  },
};
