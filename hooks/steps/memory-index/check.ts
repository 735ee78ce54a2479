import { basename, dirname, join } from 'node:path';
import * as z from 'zod/mini';
import { isAutoMemoryOn, loadedMemoryFolder } from '../../../agents/index.ts';
import {
  countLoadedLines,
  faultOfEdit,
  type IndexFault,
  linesOf,
  MAX_LINE_BYTES,
  readIndex,
  splitVisible,
} from '../../../memory/index.ts';
import { type Format, openDocument } from '../../../store/index.ts';
import { counted } from '../../../text/index.ts';
import type { Note, RecordedEvent } from '../../step.ts';

const schema = z.object({ wasTold: z.boolean() });
const format: Format<z.infer<typeof schema>> = { version: 1, schema, empty: () => ({ wasTold: false }) };

export interface IndexEdit {
  /** Absent for a shell command, which names its file in ways that only the shell can follow. */
  file?: string;
  before?: string;
  after: string;
}

const INDEX_FAULTS: Record<IndexFault, string> = {
  'long-line': `left a line of over ${MAX_LINE_BYTES} bytes in MEMORY.md`,
  'second-line': 'gave one topic a second line in MEMORY.md',
  'not-loaded': 'wrote past the part of MEMORY.md that is loaded',
};

/** One note a session, for the first edit that bloats Claude Code's memory index. */
export function checkIndexEdit(recorded: RecordedEvent, edit: IndexEdit): Note[] {
  const own = loadedMemoryFolder(recorded.host, recorded.project);
  const folder = edit.file ? dirname(edit.file) : own;
  const isMemoryFolder =
    folder === own || (basename(folder) === 'memory' && basename(dirname(dirname(folder))) === 'projects');
  const fault = isMemoryFolder && faultOfEdit(readIndex(folder) ?? '', edit);
  if (!fault || !recorded.reachesModel) return [];
  const isFirst = openDocument(format, join(recorded.sessionFolder, 'index-edit.json')).update((state) => {
    const { wasTold } = state;
    state.wasTold = true;
    return !wasTold;
  });
  return isFirst ? [{ source: { kind: 'notice', name: 'memory-index' }, ...indexEditNote(fault) }] : [];
}

export function warnOfIndex({ agent, host, project }: RecordedEvent): Note[] {
  if (agent.id !== 'claude') return [];
  const lines = linesOf(readIndex(loadedMemoryFolder(host, project)) ?? '');
  const loaded = countLoadedLines(lines);
  const dropped = splitVisible(lines).visible.filter(({ number }) => number > loaded).length;
  if (dropped === 0 || !isAutoMemoryOn(host, project)) return [];
  return [
    {
      source: { kind: 'notice', name: 'memory-index' },
      why: 'the memory index is over its limit',
      housekeeping: indexOverLine(dropped),
    },
  ];
}

function indexEditNote(fault: IndexFault): { why: string; toModel: string } {
  return {
    why: `an edit ${INDEX_FAULTS[fault]}`,
    toModel:
      `That edit ${INDEX_FAULTS[fault]}. Only its first 200 lines or 25,000 characters are loaded. ` +
      `Keep one topic file and one index line of at most ${MAX_LINE_BYTES} bytes for each topic, ` +
      'and put details and updates into the file.',
  };
}

function indexOverLine(droppedLines: number): string {
  return `${counted(droppedLines, 'line')} of MEMORY.md not loaded (unloop memory audit)`;
}
