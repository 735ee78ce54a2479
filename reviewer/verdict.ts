import * as z from 'zod/mini';

export const VERDICTS = ['known_loop', 'novel_exploration', 'routine_failure', 'uncertain'] as const;
export type VerdictKind = (typeof VERDICTS)[number];

/** A closed list, so that a reviewer has no free hand in telling the agent what to do. */
export const NEXT_ACTIONS = ['follow_lesson', 'keep_going', 'change_approach', 'ask_user'] as const;

export const verdictSchema = z.strictObject({
  requestId: z.string(),
  verdict: z.enum(VERDICTS),
  confidence: z.number().check(z.gte(0), z.lte(1)),
  lesson: z.nullable(z.string()),
  reason: z.string(),
  nextAction: z.enum(NEXT_ACTIONS),
});

export type Verdict = z.infer<typeof verdictSchema>;

/** Why a well-formed verdict does not answer this request, if it does not. */
export function faultOf(verdict: Verdict, request: { id: string; lessons: readonly string[] }): string | undefined {
  if (verdict.requestId !== request.id) return 'the verdict was for another request';
  if (verdict.verdict === 'known_loop' && !request.lessons.includes(verdict.lesson ?? '')) {
    return 'the verdict named no lesson that it was given';
  }
  return undefined;
}
