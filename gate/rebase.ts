import { basename } from 'node:path';
import { contentHash } from '../lessons/file/index.ts';
import { type Change, INDEX_FILES } from './change-list.ts';
import { type StoredChange, unanswered, updateInbox } from './inbox.ts';
import { toStored } from './stored-change.ts';

/**
 * Lets waiting proposals follow an approved one that only added lines to the same index or instructions. Otherwise
 * the first of two notes would leave the second unfit to approve. Any other change to a file still does.
 */
export function rebaseWaiting(home: string, applied: readonly Change[]): void {
  const shared = applied.filter(({ kind }) => kind === 'memory' || kind === 'instructions');
  if (shared.length === 0) return;
  updateInbox(home, (inbox) => {
    for (const change of shared) {
      if (change.after === undefined) continue;
      const [first, base] = [toStored(change), contentHash(change.after)];
      for (const proposal of unanswered(inbox)) {
        const rebased = proposal.changes.flatMap((second) => following(first, second, base));
        if (rebased.length > 0) proposal.changes = rebased;
      }
    }
  });
}

/** Nothing, when the first has added the very same lines, such as the import of an index. */
function following(first: StoredChange, second: StoredChange, base: string): StoredChange[] {
  if (second.file !== first.file || second.base !== first.base || !onlyAdds(first) || !onlyAdds(second))
    return [second];
  if (JSON.stringify(first.splices) === JSON.stringify(second.splices)) return [];
  if (second.action === 'NEW' && !INDEX_FILES.includes(basename(second.file))) return [second];
  if (headingsIn(first.splices).some((heading) => headingsIn(second.splices).includes(heading))) return [second];
  const splices = second.splices.map((splice) => {
    // At one place, text for the section that ends there goes before a new section.
    const above = first.splices.filter(
      (other) =>
        other.line < splice.line ||
        (other.line === splice.line && headingsIn([other]).length <= headingsIn([splice]).length),
    );
    return { ...splice, line: above.reduce((line, { insert }) => line + insert.split('\n').length - 1, splice.line) };
  });
  return [{ ...second, action: 'EDIT', base, splices }];
}

function onlyAdds({ action, splices }: StoredChange): boolean {
  return action !== 'DROP' && splices.every(({ remove, insert }) => remove === 0 && insert.endsWith('\n'));
}

function headingsIn(splices: StoredChange['splices']): string[] {
  return splices.flatMap(({ insert }) => insert.match(/^#+ .*/gm) ?? []);
}
