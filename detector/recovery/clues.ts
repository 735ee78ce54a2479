import * as z from 'zod/mini';
import { type Digester, digestSchema } from '../../config/digest.ts';
import type { FinishedCall } from '../call.ts';
import { OBSTACLE_KINDS, readObstacle } from './obstacle.ts';

export const cluesSchema = z.object({
  obstacle: z.optional(z.object({ kind: z.enum(OBSTACLE_KINDS), id: digestSchema })),
});

/** What finding recoveries needs to know of a call, once its text is gone. */
export type Clues = z.infer<typeof cluesSchema>;

export interface JudgedCall extends FinishedCall {
  /** The detector's own verdict, which counts masked failures. */
  hasFailed: boolean;
}

export function cluesOf({ call, result, hasFailed }: JudgedCall, digest: Digester): Clues | undefined {
  const obstacle = call.kind === 'shell' && hasFailed ? readObstacle(result.output) : undefined;
  return obstacle && { obstacle: { kind: obstacle.kind, id: digest(obstacle.identity) } };
}
