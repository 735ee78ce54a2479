import { basename } from 'node:path';
import { enqueue, hasDueJob, lacksBackend } from '../../reviewer/distil/jobs.ts';
import type { Moment } from '../step.ts';

/** At a session's end its job is stored. At every start and end, a worker is sent after the jobs that are due. */
export async function distilWhenDue(moment: Moment): Promise<void> {
  const { event, callCount, config, agent } = moment;
  if (lacksBackend(config)) return;
  // Edits are counted by the worker, so that no tool call has to.
  const isWork = callCount >= Math.min(config.distilling.calls, config.distilling.callsWithoutEdits);
  if (event.type === 'end' && isWork && agent.transcripts && event.transcript) {
    const session = basename(moment.rootSessionFolder);
    enqueue(moment, { session, agent: agent.id, transcript: event.transcript, calls: callCount });
  }
  if (hasDueJob(moment)) await (await import('../../reviewer/start-worker.ts')).startWorker(moment, { kind: 'distil' });
}
