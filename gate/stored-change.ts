import { diffLines } from 'diff';
import { redact } from '../text/index.ts';
import type { Change } from './change-list.ts';
import type { StoredChange } from './inbox.ts';
import { baseText, hashOf } from './staleness.ts';

type Splice = StoredChange['splices'][number];

/** A change as the inbox keeps it: its new lines, redacted, and only a hash of the user's own text. */
export function toStored({ action, kind, file, reason, before, after }: Change): StoredChange {
  return {
    action,
    kind,
    file,
    reason: redact(reason),
    base: hashOf(before),
    splices: after === undefined ? [] : splicesBetween(before ?? '', after),
  };
}

/** Throws when the file is no longer what the change was based on. */
export function fromStored(stored: StoredChange): Change {
  const { action, kind, file, reason, splices } = stored;
  const before = baseText(stored);
  if (before === undefined) return { action: 'NEW', kind, file, reason, after: spliced('', splices) };
  if (action === 'DROP') return { action, kind, file, reason, before };
  return { action: 'EDIT', kind, file, reason, before, after: spliced(before, splices) };
}

function splicesBetween(before: string, after: string): Splice[] {
  const splices: Splice[] = [];
  let line = 0;
  for (const { added, removed, count, value } of diffLines(before, after)) {
    if (added) splices.push({ line, remove: 0, insert: redact(value) });
    else if (removed) splices.push({ line, remove: count, insert: '' });
    if (!added) line += count;
  }
  return splices;
}

function spliced(before: string, splices: readonly Splice[]): string {
  const lines = before.split(/(?<=\n)/);
  for (const { line, remove, insert } of splices.toReversed()) lines.splice(line, remove, insert);
  return lines.join('');
}
