import * as z from 'zod/mini';
import { VERSION } from '../../config/index.ts';
import { type Format, openDocument } from '../../store/index.ts';
import { contentHash, type Trigger } from '../file/index.ts';
import { type FailedCall, hasKeyword, keywordsOf } from './match.ts';

const schema = z.object({
  /** Of the release that wrote it, and of every lesson file's name and stamp. */
  hash: z.string(),
  errors: z.array(z.string()),
  commands: z.array(z.string()),
});
const format: Format<z.infer<typeof schema>> = {
  version: 1,
  schema,
  empty: () => ({ hash: '', errors: [], commands: [] }),
};

export interface KeywordFilter {
  /** True only when the files are as they were, and none of their triggers can match. */
  rulesOut(failures: readonly FailedCall[]): boolean;
  renew(triggers: () => Trigger[]): void;
}

/** The keywords of a folder's triggers. Most failures have none, and then the far larger index is not read. */
export function openKeywordFilter(
  file: string,
  fileNames: readonly string[],
  stamps: readonly number[],
): KeywordFilter {
  const document = openDocument(format, file);
  const stored = document.read();
  const hash = contentHash(JSON.stringify([VERSION, fileNames, stamps]));
  const isCurrent = stored.hash === hash;
  return {
    rulesOut: (failures) => isCurrent && !failures.some((failure) => hasKeyword(stored, failure)),
    renew(triggers) {
      if (!isCurrent) document.update((data) => Object.assign(data, { hash, ...keywordsOf(triggers()) }));
    },
  };
}
