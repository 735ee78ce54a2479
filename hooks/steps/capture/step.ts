import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { findRecoveries, obstacleOf, type Recovery } from '../../../detector/index.ts';
import { noteObstacles, openUndrafted } from '../../../lessons/capture/index.ts';
import { isMutedCall } from '../../mutes.ts';
import type { Note, RecordedEvent, Step } from '../../step.ts';

const MAX_UNDRAFTED = 20;

/** Counts failures and notes recoveries as they happen. Drafting waits for a pause, since transcripts lag the hooks. */
export const capture: Step = {
  maySpeakOnCall: () => false,
  async run(recorded) {
    const { event, config } = recorded;
    if (config.capture !== 'off') watch(recorded);
    const isRootStart = event.type === 'start' && !event.subagent;
    if (!isRootStart && event.type !== 'stop' && event.type !== 'end') return [];

    const hasUndrafted = config.capture !== 'off' && openUndrafted(recorded).read().recoveries.length > 0;
    const drafts: Note[] = hasUndrafted
      ? await (await import('./draft-waiting.ts')).draftWaiting(recorded, recorded)
      : [];
    if (!isRootStart) return drafts;
    return [...drafts, ...(await (await import('./draft-waiting.ts')).onSessionStart(recorded))];
  },
};

function watch(recorded: RecordedEvent): void {
  const { observed, window, digest, event, mutes } = recorded;
  const obstacles = observed.flatMap(({ attempt }) => obstacleOf(attempt) ?? []);
  if (obstacles.length > 0) noteObstacles(recorded, digest(event.session), obstacles);
  if (!window.attempts.some(obstacleOf)) return;
  for (const { attempt, call } of observed) {
    const untilThen = window.attempts.slice(0, window.attempts.findLastIndex(({ id }) => id === attempt.id) + 1);
    for (const recovery of findRecoveries(untilThen)) if (!isMutedCall(mutes(), call)) keep(recorded, recovery);
  }
}

function keep(recorded: RecordedEvent, { obstacle, failures, fix, proof }: Recovery): void {
  const { agent, event, now, sessionFolder } = recorded;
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
  openUndrafted(recorded).update((data) => {
    data.recoveries = [...data.recoveries, undrafted].slice(-MAX_UNDRAFTED);
  });
}
