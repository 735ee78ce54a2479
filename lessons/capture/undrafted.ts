import { join } from 'node:path';
import * as z from 'zod/mini';
import { digestSchema, projectFolder, type Workspace } from '../../config/index.ts';
import { type Document, type Format, openDocument } from '../../store/index.ts';

const undraftedSchema = z.object({
  obstacle: digestSchema,
  /** The digests of the calls' ids, by which the transcript gives their text. */
  failures: z.array(digestSchema),
  fix: z.array(digestSchema),
  proof: digestSchema,
  at: z.number(),
  /** The name of the folder of its session or subagent. */
  session: z.string(),
  transcript: z.optional(z.string()),
  /** The transcript's size when the proof ran, so that only what follows, and a little before, is read. */
  transcriptBytes: z.number(),
  /** How often the transcript has been read in vain. */
  tries: z.number(),
});

/** A recovery that waits for its draft. It is kept with the project, so that it outlives its session. */
export type Undrafted = z.infer<typeof undraftedSchema>;

const schema = z.object({ recoveries: z.array(undraftedSchema) });
const format: Format<z.infer<typeof schema>> = { version: 1, schema, empty: () => ({ recoveries: [] }) };

export function openUndrafted({
  home,
  project,
}: Pick<Workspace, 'home' | 'project'>): Document<z.infer<typeof schema>> {
  return openDocument(format, join(projectFolder(home, project), 'undrafted.json'));
}
