import { basename } from 'node:path';
import { readRun } from '../../../detector/index.ts';
import { openHints } from '../../../lessons/capture/index.ts';
import type { Step } from '../../step.ts';
import { hasFailed } from '../recall/suspect.ts';

/** Tells the agent, with a failure, what got an earlier session of this project past it. It needs no approval. */
export const hint: Step = {
  maySpeakOnCall: ({ mayHaveFailed, config }) => mayHaveFailed && config.hints && config.capture !== 'off',
  async run(recorded) {
    const { config, observed, reachesModel } = recorded;
    const failures = observed.filter((one) => one.call?.kind === 'shell' && hasFailed(one));
    if (failures.length === 0 || !reachesModel || !config.hints || config.capture === 'off') return [];
    const { hints, given } = openHints(recorded).read();
    const thread = recorded.digest(basename(recorded.sessionFolder));
    const fresh = hints.filter(({ name }) => !given.some((one) => one.name === name && one.thread === thread));
    for (const failure of fresh.length > 0 ? failures : []) {
      const { call, result } = failure;
      const lines = call ? readRun({ call, result }).causes.map(({ id }) => recorded.digest(id)) : [];
      const matched = lines.flatMap((line) => fresh.filter(({ cause }) => cause === line));
      // Most failures match none, and never load what it takes to read a transcript.
      const notes =
        matched.length > 0 ? await (await import('./give.ts')).giveHint(recorded, failure, matched, thread) : [];
      if (notes.length > 0) return notes;
    }
    return [];
  },
};
