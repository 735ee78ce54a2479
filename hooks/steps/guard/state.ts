import { join } from 'node:path';
import * as z from 'zod/mini';
import { type Document, type Format, openDocument } from '../../../store/index.ts';

const format: Format<{ names: string[] }> = {
  version: 1,
  schema: z.object({ names: z.array(z.string()) }),
  empty: () => ({ names: [] }),
};

/** The guards that a session or subagent has met, and that let everything through from then on. */
export function openMetGuards(sessionFolder: string): Document<{ names: string[] }> {
  return openDocument(format, join(sessionFolder, 'guards-met.json'));
}
