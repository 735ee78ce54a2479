import type { Step } from '../step.ts';
import { indexEditIn, mentionIn } from '../tidy/signs.ts';

/** Keeps memory lean: counts the use of what unloop wrote, watches Claude Code's index, and offers curation. */
export const tidy: Step = async (moment) => {
  if (moment.event.type === 'start' && !moment.event.subagent)
    return (await import('../tidy/at-start.ts')).atStart(moment);
  const mention = mentionIn(moment);
  if (mention) (await import('../../lessons/curation/file-usage.ts')).recordMention(moment, mention);
  const edit = indexEditIn(moment);
  return edit ? (await import('../tidy/index-edit.ts')).checkIndexEdit(moment, edit) : [];
};
