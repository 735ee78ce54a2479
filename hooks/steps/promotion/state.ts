import { join } from 'node:path';
import * as z from 'zod/mini';
import { digestSchema } from '../../../config/index.ts';
import { LESSON_HOMES } from '../../../lessons/file/index.ts';
import { type Document, type Format, openDocument } from '../../../store/index.ts';

const sightingSchema = z.object({
  home: z.enum(LESSON_HOMES),
  name: z.string(),
  /** The session's count of calls when the lesson was last needed. */
  callCount: z.number(),
  /** The user has since asked for something else. */
  hasMovedOn: z.boolean(),
});

const schema = z.object({
  sightings: z.array(sightingSchema),
  /** The prompt that last got the correction note. */
  noted: z.optional(digestSchema),
});

type SessionNeeds = z.infer<typeof schema>;
const format: Format<SessionNeeds> = { version: 1, schema, empty: () => ({ sightings: [] }) };

export function openSessionNeeds(rootSessionFolder: string): Document<SessionNeeds> {
  return openDocument(format, join(rootSessionFolder, 'learn.json'));
}
