import { basename, resolve } from 'node:path';
import { INDEX_FILE } from '../../../memory/index.ts';
import type { RecordedEvent, Step } from '../../step.ts';
import type { IndexEdit } from './check.ts';

/** Warns when Claude Code's memory index is over its limit, or an edit bloats it. */
export const memoryIndex: Step = {
  maySpeakOnCall: ({ isChange }) => isChange,
  async run(recorded) {
    const { event } = recorded;
    if (event.type === 'start' && !event.subagent) return (await import('./check.ts')).warnOfIndex(recorded);
    const edit = indexEditIn(recorded);
    return edit ? (await import('./check.ts')).checkIndexEdit(recorded, edit) : [];
  },
};

function indexEditIn({ observed }: RecordedEvent): IndexEdit | undefined {
  for (const { call, attempt } of observed) {
    if (attempt.outcome === 'failed' || attempt.effect !== 'change') continue;
    if (call?.kind === 'shell' && call.command.includes(INDEX_FILE)) return { after: call.command };
    const edits = call?.kind === 'edit' ? call.edits.filter(({ path }) => basename(path) === INDEX_FILE) : [];
    if (!call || !edits[0]) continue;
    const all = (side: 'before' | 'after'): string => edits.map((edit) => edit[side] ?? '').join('\n');
    return { file: resolve(call.cwd, edits[0].path), before: all('before'), after: all('after') };
  }
  return undefined;
}
