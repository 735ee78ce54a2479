import { existsSync } from 'node:fs';
import { errorMessage, isInside } from '../config/index.ts';
import { contentHash } from '../lessons/file/index.ts';
import { ChangedMeanwhileError, readCurrentText } from './current-text.ts';
import type { Proposal, StoredChange } from './inbox.ts';

export function hashOf(text: string | undefined): string | undefined {
  return text === undefined ? undefined : contentHash(text);
}

/** The text that a change is based on. Throws when the file says something else. */
export function baseText({ file, base }: StoredChange): string | undefined {
  const text = readCurrentText(file);
  if (hashOf(text) !== base) throw new ChangedMeanwhileError(file, base !== undefined, text !== undefined);
  return text;
}

/** Why a proposal cannot be approved as things stand, if that is so. */
export function staleness({ changes, root }: Pick<Proposal, 'changes' | 'root'>): string | undefined {
  if (changes.some(({ file }) => isInside(file, root)) && !existsSync(root)) return `${root} is gone.`;
  try {
    changes.forEach(baseText);
    return undefined;
  } catch (error) {
    return errorMessage(error);
  }
}
