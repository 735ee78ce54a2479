import type { FileEdit } from '../detector/index.ts';

const FILE_HEADER = /^\*\*\* (Add|Update|Delete) File: (.+)/;

/** The edits in an `apply_patch` text. Context lines are left out, so that an edit and its undoing mirror each other. */
export function editsInPatch(patch: string): FileEdit[] {
  const edits: FileEdit[] = [];
  for (const line of patch.split('\n')) {
    const [, verb, path] = FILE_HEADER.exec(line) ?? [];
    const edit = edits.at(-1);
    if (path) {
      edits.push({
        path: path.trim(),
        before: verb === 'Add' ? undefined : '',
        after: verb === 'Delete' ? undefined : '',
      });
    } else if (edit?.before !== undefined && line.startsWith('-')) {
      edit.before += `${line.slice(1)}\n`;
    } else if (edit?.after !== undefined && line.startsWith('+')) {
      edit.after += `${line.slice(1)}\n`;
    }
  }
  return edits;
}
