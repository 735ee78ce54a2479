import { basename } from 'node:path';
import { enqueue, hasDueJob, lacksBackend } from '../../../reviewer/index.ts';
import type { RecordedEvent } from '../../step.ts';

/** At a session's end its job is stored. At every start and end, a worker is sent after the jobs that are due. */
export async function distilWhenDue(recorded: RecordedEvent): Promise<void> {
  const { event, callCount, config, agent } = recorded;
  if (lacksBackend(config)) return;
  // Edits are counted by the worker, so that no tool call has to.
  const isWork = callCount >= Math.min(config.distilling.calls, config.distilling.callsWithoutEdits);
  if (event.type === 'end' && isWork && agent.transcripts && event.transcript) {
    const session = basename(recorded.rootSessionFolder);
    enqueue(recorded, { session, agent: agent.id, transcript: event.transcript, calls: callCount });
  }
  if (hasDueJob(recorded)) await (await import('../../../reviewer/lazy.ts')).startWorker(recorded, { kind: 'distil' });
}
