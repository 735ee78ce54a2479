import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { findRecoveries, obstacleOf, type Recovery } from '../../detector/recovery/find.ts';
import { noteObstacles } from '../../lessons/capture/ledger.ts';
import { openUndrafted } from '../../lessons/capture/undrafted.ts';
import { isMutedCall } from '../mutes.ts';
import type { Moment, Note, Step } from '../step.ts';

const MAX_UNDRAFTED = 20;

/** Counts failures and notes recoveries as they happen. Drafting waits for a pause, since transcripts lag the hooks. */
export const capture: Step = async (moment) => {
  const { event, config } = moment;
  if (config.capture !== 'off') watch(moment);
  const isRootStart = event.type === 'start' && !event.subagent;
  if (!isRootStart && event.type !== 'stop' && event.type !== 'end') return [];

  const hasUndrafted = config.capture !== 'off' && openUndrafted(moment).read().recoveries.length > 0;
  const drafts: Note[] = hasUndrafted
    ? await (await import('../capture/draft-waiting.ts')).draftWaiting(moment, moment)
    : [];
  if (!isRootStart) return drafts;
  return [...drafts, ...(await (await import('../capture/greet.ts')).greet(moment))];
};

function watch(moment: Moment): void {
  const { observed, window, digest, event, mutes } = moment;
  const obstacles = observed.flatMap(({ attempt }) => obstacleOf(attempt) ?? []);
  if (obstacles.length > 0) noteObstacles(moment, digest(event.session), obstacles);
  if (!window.attempts.some(obstacleOf)) return;
  for (const { attempt, call } of observed) {
    const untilThen = window.attempts.slice(0, window.attempts.findLastIndex(({ id }) => id === attempt.id) + 1);
    for (const recovery of findRecoveries(untilThen)) if (!isMutedCall(mutes(), call)) keep(moment, recovery);
  }
}

function keep(moment: Moment, { obstacle, failures, fix, proof }: Recovery): void {
  const { agent, event, now, sessionFolder } = moment;
  if (!agent.transcripts) return;
  const session = basename(sessionFolder);
  const undrafted = {
    obstacle,
    failures: failures.map(({ id }) => id),
    fix: fix.map(({ id }) => id),
    proof: proof.id,
    at: now,
    session,
    transcript: event.transcript,
    transcriptBytes: (event.transcript && statSync(event.transcript, { throwIfNoEntry: false })?.size) || 0,
    tries: 0,
  };
  openUndrafted(moment).update((data) => {
    data.recoveries = [...data.recoveries, undrafted].slice(-MAX_UNDRAFTED);
  });
}
