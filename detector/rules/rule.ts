import type { DetectorSettings } from '../../config/index.ts';
import type { Attempt } from '../attempt.ts';

export interface RuleInput {
  /** The attempt just observed. */
  latest: Attempt;
  /** The window before it, oldest first. */
  earlier: Attempt[];
  settings: DetectorSettings['detection'];
}

/** The attempts of the loop that the latest one continues, oldest first and ending with it. */
export type Rule = (input: RuleInput) => Attempt[] | undefined;

export function atLeast(count: number, attempts: Attempt[]): Attempt[] | undefined {
  return attempts.length >= count ? attempts : undefined;
}
