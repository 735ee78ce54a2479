import * as z from 'zod/mini';
import { type LessonRequest, requestSchema } from '../../lessons/capture/index.ts';

export function instructionsFor(maxChanges: number): string {
  return `Below is the digest of a coding agent's finished session, with what is already written down on its topics.
Decide what a later session should know. Keep only what is both likely to recur and not obvious. Usually nothing is: \
then give an empty list. Never keep a bug of the code under work, general advice, or what the digest does not show.

Give at most ${maxChanges} changes. The kind of each:
- lesson: a verified fix for a failure, with literal "errors" phrases; or a correction by the user, with "always".
- preference: how this user likes to work. When in doubt between this and convention, this.
- convention: a rule of the repository that holds for everyone.
- workflow: a reusable procedure of several numbered steps.

"fix" is the text to keep. When an entry under "related" covers the topic, EDIT it; when the session contradicted it, \
EDIT or DROP it. Name a lesson by "name" and anything else by "file". With "replaces", an exact passage of that file, \
only the passage changes; use it for instructions, skills and any text that is cut. Set what you do not need to null.`;
}

const text = z.nullable(z.string());

/** Strict, with every key required, as Codex demands. */
export const answerSchema = z.strictObject({
  changes: z.array(
    z.strictObject({
      action: z.enum(['NEW', 'EDIT', 'DROP']),
      kind: z.enum(['lesson', 'preference', 'convention', 'workflow']),
      name: z.string(),
      reason: z.string(),
      description: text,
      fix: text,
      evidence: text,
      errors: z.nullable(z.array(z.string())),
      always: z.nullable(z.boolean()),
      file: text,
      replaces: text,
    }),
  ),
});

/** Undefined when it breaks the limits of a request. */
export function toRequest(change: z.infer<typeof answerSchema>['changes'][number]): LessonRequest | undefined {
  const given = Object.entries(change).filter(([, value]) => (Array.isArray(value) ? value.length > 0 : value));
  return requestSchema.safeParse(Object.fromEntries(given)).data;
}
