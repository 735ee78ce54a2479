import { atLeast, type Rule } from './rule.ts';

/** The agent's picture of the file is stale, and guessing at its text will not mend that. */
export const rejectedEdits: Rule = ({ latest, earlier, settings }) => {
  if (latest.kind === 'shell' || latest.outcome !== 'failed') return undefined;
  for (const { file } of latest.edits ?? []) {
    const onFile = earlier.filter(
      ({ kind, edits, outcome }) =>
        kind !== 'shell' && outcome !== 'skipped' && edits?.some((edit) => edit.file === file),
    );
    const rejected = onFile.slice(onFile.findLastIndex(({ outcome }) => outcome !== 'failed') + 1);
    const loop = atLeast(settings.rejectedEdits, [...rejected, latest]);
    if (loop) return loop;
  }
  return undefined;
};
