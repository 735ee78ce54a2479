import { randomBytes } from 'node:crypto';
import * as z from 'zod/mini';

export const actionSchema = z.enum(['NEW', 'EDIT', 'DROP']);

/** What a file is decides how its new text is checked. */
export const kindSchema = z.enum(['lesson', 'skill', 'instructions', 'memory']);
export type FileKind = z.infer<typeof kindSchema>;

const common = { kind: kindSchema, file: z.string(), reason: z.string() };
const none = z.optional(z.undefined());

const changeSchema = z.union([
  z.object({ ...common, action: z.literal('NEW'), before: none, after: z.string() }),
  z.object({ ...common, action: z.literal('EDIT'), before: z.string(), after: z.string() }),
  z.object({ ...common, action: z.literal('DROP'), before: z.string(), after: none }),
]);

/** `before` is the text that the change is based on. It is refused once the file says something else. */
export type Change = z.infer<typeof changeSchema>;

export const changeListSchema = z.object({
  title: z.string(),
  /** The feature that made it, such as `capture` or `curation`. */
  origin: z.string(),
  /** The same whenever the same thing is proposed, so that it is asked once. Stored as a digest. */
  key: z.string(),
  /** The key names a topic, not one wording. A new wording replaces a waiting one, and only a rejection settles it. */
  isTopical: z.optional(z.boolean()),
  /** Roughly the calls that it would save. It orders the inbox. */
  value: z.number(),
  changes: z.array(changeSchema),
  /** It concerns the user rather than this project, and shows in every project's inbox. */
  everywhere: z.optional(z.boolean()),
  /** unloop itself saw the fix succeed. */
  isProofSeen: z.optional(z.boolean()),
  /** The sessions of this project that needed its new lesson before it was written. */
  sessions: z.optional(z.number()),
  /** One more place that may be written to. Only for a folder that the user named. */
  allowedFolder: z.optional(z.string()),
});

/** Changes that are shown, applied and undone together. */
export type ChangeList = z.infer<typeof changeListSchema>;

/** Ids name files in unloop's home, so a stored one is checked like any input. */
export const idSchema = z.string().check(z.regex(/^[0-9a-f]{8}$/));

/** The index of a repository's `.claude/memories`, and that of Claude Code's memory. */
export const INDEX_FILES: readonly string[] = ['index.md', 'MEMORY.md'];

export function newId(): string {
  return randomBytes(4).toString('hex');
}

/** A NEW when there is no text before, and otherwise an EDIT. */
export function writeChange({
  before,
  ...rest
}: Pick<Change, 'kind' | 'file' | 'reason' | 'before'> & { after: string }): Change {
  return before === undefined ? { ...rest, action: 'NEW' } : { ...rest, action: 'EDIT', before };
}
