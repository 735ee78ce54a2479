import { isAutoMemoryOn } from '../../agents/claude/memory.ts';
import { loadedMemoryFolder } from '../../agents/claude/moved-memory.ts';
import { openCatalog } from '../../lessons/catalog.ts';
import { claimCurationTurn } from '../../lessons/curation/offer-clock.ts';
import { countLoadedLines, linesOf, readIndex } from '../../lessons/memory/index-file.ts';
import { splitVisible } from '../../lessons/memory/visible.ts';
import { CURATION_LINE, indexOverLine } from '../notes/tidy.ts';
import type { Moment, Note } from '../step.ts';

export async function atStart(moment: Moment): Promise<Note[]> {
  return [...warnOfIndex(moment), ...(await offerCuration(moment))];
}

function warnOfIndex({ agent, host, project }: Moment): Note[] {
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

async function offerCuration(moment: Moment): Promise<Note[]> {
  // Lessons that are not indexed yet would take longer to read than the brief can wait.
  if (!claimCurationTurn(moment) || !(await openCatalog(moment)).isWhole) return [];
  const { proposeCuration } = await import('../../lessons/curation/propose.ts');
  if (!proposeCuration(moment)) return [];
  return [
    {
      source: { kind: 'notice', name: 'curation' },
      why: 'some lessons are unused or alike',
      housekeeping: CURATION_LINE,
    },
  ];
}
