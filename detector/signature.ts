import * as z from 'zod/mini';
import { digestSchema } from '../config/index.ts';
import { CHECK_KINDS, EFFECTS } from './shell/effect.ts';

/** True or absent, which keeps a stored window small. */
export const flag = z.optional(z.literal(true));

export const signatureFields = {
  id: digestSchema,
  kind: z.enum(['shell', 'edit', 'read', 'mcp', 'other']),
  /** What is done, without `cd`, filters and wrappers that change nothing about it. */
  action: digestSchema,
  place: digestSchema,
  effect: z.enum(EFFECTS),
  /** How the output is filtered or saved. */
  view: z.optional(digestSchema),
  /** The command that a line is run for, when the line does more. */
  task: z.optional(digestSchema),
  /** It changes something before that command, as in `sed -i … && npm test`. */
  changesFirst: flag,
  /** It judges the code: by running tests, or by linting or checking types. */
  check: z.optional(z.enum(CHECK_KINDS)),
  /** All that it changes is built or installed, and no source. */
  onlyBuilds: flag,
  /** It commits the work. */
  commits: flag,
  /** It puts earlier code back, as `git stash` does: for good, or only until the line ends. */
  reverts: z.optional(z.enum(['lasting', 'briefly'])),
  /** Each edited file, with the text taken out and the text put in. */
  edits: z.optional(z.array(z.object({ file: digestSchema, from: z.optional(digestSchema), to: digestSchema }))),
};

/** What is known of a call before it runs. */
export type Signature = z.infer<z.ZodMiniObject<typeof signatureFields>>;

export type ActionFields = Omit<Signature, 'id' | 'kind' | 'place'>;

export function isSameAction(a: Signature, b: Signature): boolean {
  return a.action === b.action && a.place === b.place;
}

/** Whether two calls are run for the same command, whatever each prepares first. */
export function isSameTask(a: Signature, b: Signature): boolean {
  return (a.task ?? a.action) === (b.task ?? b.action) && a.place === b.place;
}
