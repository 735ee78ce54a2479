import { writeSync } from 'node:fs';
import * as z from 'zod/mini';
import { openDocument } from '../../store/document.ts';

const schema = z.object({ count: z.number(), copies: z.array(z.number()) });

/** A document large enough to be torn, and whose parts must agree. */
export const openTally = (file) => openDocument({ version: 1, schema, empty: () => ({ count: 0, copies: [] }) }, file);

export function countForEver(file) {
  for (let isFirst = true; ; isFirst = false) {
    openTally(file).update((data) => {
      data.copies = Array(5000).fill(++data.count);
    });
    if (isFirst) writeSync(1, 'writing\n');
  }
}
