import { claimCurationTurn } from '../../../lessons/curation/index.ts';
import { openCatalog } from '../../../lessons/recall/index.ts';
import type { Note, RecordedEvent } from '../../step.ts';

const CURATION_LINE = 'unused or duplicate lessons can be tidied (unloop lessons curate)';

export async function offerCuration(recorded: RecordedEvent): Promise<Note[]> {
  // Lessons that are not indexed yet would take longer to read than the brief can wait.
  if (!claimCurationTurn(recorded) || !(await openCatalog(recorded)).isWhole) return [];
  const { proposeCuration } = await import('../../../lessons/curation/lazy.ts');
  if (!proposeCuration(recorded)) return [];
  return [
    {
      source: { kind: 'notice', name: 'curation' },
      why: 'some lessons are unused or alike',
      housekeeping: CURATION_LINE,
    },
  ];
}
