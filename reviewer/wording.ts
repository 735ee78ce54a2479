import * as z from 'zod/mini';
import type { Workspace } from '../config/index.ts';
import type { ChangeList } from '../gate/index.ts';
import { keepsCode } from '../lessons/capture/index.ts';
import { oneLine } from '../text/index.ts';
import { lessonOf, MODEL_ORIGIN, tested, withFields } from './model-text.ts';
import { isNewLesson, openReviews } from './reviews.ts';
import { type Verdict, verdictSchema } from './verdict.ts';

const MAX_DESCRIPTION_LENGTH = 120;
const MAX_FIX_LENGTH = 600;

export const WORDING_LIMITS = `"description" is one line of at most ${MAX_DESCRIPTION_LENGTH} characters, and "fix" has at most ${MAX_FIX_LENGTH}.`;

export const REWORD_INSTRUCTIONS = `"wording" is null unless you can put the draft more clearly for an agent on another task. \
Then give its description and its fix anew. Keep all that its fix has in backticks, unchanged, and add nothing that the evidence does not show. \
${WORDING_LIMITS}`;

/** All of a lesson that a model may write. Its trigger comes from the failure. */
export const wordingSchema = z.strictObject({ description: z.string(), fix: z.string() });
export type Wording = z.infer<typeof wordingSchema>;

export type Reworded = Verdict & { wording?: Wording | null };

const wordingOrNone = z.nullable(wordingSchema);

/** Codex takes only a schema whose keys are all required, while Claude Code refuses an answer that lacks one of them. */
export function rewordingSchema(backend: string): z.ZodMiniType<Reworded> {
  return z.extend(verdictSchema, { wording: backend === 'claude' ? z.optional(wordingOrNone) : wordingOrNone });
}

/** A backend that knows only the verdict gives no wording, and a malformed one does not cost the verdict. */
export const rewordedSchema = z.extend(verdictSchema, { wording: z.catch(wordingOrNone, null) });

/** Undefined when it is empty or too long: a cut could change what a fix says. */
export function withinLimits(wording: Wording): Wording | undefined {
  const [description, fix] = [oneLine(wording.description, MAX_DESCRIPTION_LENGTH), wording.fix.trim()];
  return description && fix && fix.length <= MAX_FIX_LENGTH ? { description, fix } : undefined;
}

/** An edit holds the user's own words, and a guard's are given without a failure to bear them out. */
export function mayBeReworded(draft: ChangeList): boolean {
  return isNewLesson(draft) && !draft.changes.some((change) => lessonOf(change)?.guard);
}

/** Gives a held draft the model's words, if they pass. Otherwise it stays as it was drafted. */
export async function reword(workspace: Workspace, id: string, draft: ChangeList, given: Wording): Promise<void> {
  const [change] = draft.changes;
  const [old, wording] = [change && lessonOf(change), withinLimits(given)];
  if (!change || !old || !wording || !keepsCode(wording.fix, old.fix)) return;
  const text = withFields(change, { ...wording, origin: MODEL_ORIGIN });
  // A heading in the fix would write other sections.
  const passed = lessonOf(text)?.fix === wording.fix ? await tested(workspace, text) : undefined;
  if (!passed) return;
  // Whatever the settings, a model's words wait for the user.
  const reworded = { ...draft, title: wording.description, isProofSeen: false, changes: [passed] };
  openReviews(workspace).update(({ reviews }) => {
    const { drafts = [] } = reviews.find((review) => review.id === id) ?? {};
    if (drafts[0]?.key === draft.key) drafts[0] = reworded;
  });
}
