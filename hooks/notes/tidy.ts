import type { IndexFault } from '../../lessons/memory/edit-check.ts';
import { MAX_LINE_BYTES } from '../../lessons/memory/index-file.ts';
import { counted } from '../../lessons/plain-text.ts';

const INDEX_FAULTS: Record<IndexFault, string> = {
  'long-line': `left a line of over ${MAX_LINE_BYTES} bytes in MEMORY.md`,
  'second-line': 'gave one topic a second line in MEMORY.md',
  'not-loaded': 'wrote past the part of MEMORY.md that is loaded',
};

export function indexEditNote(fault: IndexFault): { why: string; toModel: string } {
  return {
    why: `an edit ${INDEX_FAULTS[fault]}`,
    toModel:
      `That edit ${INDEX_FAULTS[fault]}. Only its first 200 lines or 25,000 characters are loaded. ` +
      `Keep one topic file and one index line of at most ${MAX_LINE_BYTES} bytes for each topic, ` +
      'and put details and updates into the file.',
  };
}

export function indexOverLine(droppedLines: number): string {
  return `${counted(droppedLines, 'line')} of MEMORY.md not loaded (unloop memory audit)`;
}

export const CURATION_LINE = 'unused or duplicate lessons can be tidied (unloop lessons curate)';
