import { diffLines } from 'diff';
import { errorMessage } from '../config/index.ts';
import { contentHash } from '../lessons/file/index.ts';
import { redact } from '../text/index.ts';
import type { Change } from './change-list.ts';
import { ChangedMeanwhileError, readCurrentText } from './current-text.ts';
import type { Proposal, StoredChange } from './inbox.ts';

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
export function fromStored({ action, kind, file, reason, base, splices }: StoredChange): Change {
  const before = readCurrentText(file);
  if (hashOf(before) !== base) throw new ChangedMeanwhileError(file, base !== undefined, before !== undefined);
  if (before === undefined) return { action: 'NEW', kind, file, reason, after: spliced('', splices) };
  if (action === 'DROP') return { action, kind, file, reason, before };
  return { action: 'EDIT', kind, file, reason, before, after: spliced(before, splices) };
}

function hashOf(text: string | undefined): string | undefined {
  return text === undefined ? undefined : contentHash(text);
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

/** Why a proposal can no longer be approved, if that is so. */
export function staleness({ changes }: Pick<Proposal, 'changes'>): string | undefined {
  try {
    changes.forEach(fromStored);
    return undefined;
  } catch (error) {
    return errorMessage(error);
  }
}
