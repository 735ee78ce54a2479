import type { Digest } from '../../config/digest.ts';
import type { Attempt as Bare } from '../attempt.ts';
import type { Clues } from './clues.ts';

type Attempt = Bare & { clues?: Clues };

export interface Recovery {
  /** `repair`: something was done and the same action then worked. `detour`: another command did the job. */
  shape: 'repair' | 'detour';
  obstacle: Digest;
  /** Oldest first. */
  failures: Attempt[];
  /** Oldest first, never empty. It ends with the proof when that call carries the fix itself. */
  fix: Attempt[];
  proof: Attempt;
}

/** The identity of a failure that could become a lesson, the same in every session and project. */
export function obstacleOf(attempt: Attempt): Digest | undefined {
  return attempt.clues?.obstacle?.id;
}

/** The recoveries that the newest attempt proves. */
export function findRecoveries(attempts: readonly Attempt[]): Recovery[] {
  const proof = attempts.at(-1);
  if (proof?.outcome !== 'ok') return [];
  const at = attempts.findLastIndex((other) => other !== proof && other.action === proof.action);
  const failure = attempts[at];
  const obstacle = failure && obstacleOf(failure);
  const fix = attempts.slice(at + 1, -1).filter(({ kind, outcome }) => kind === 'shell' && outcome === 'ok');
  if (!failure || !obstacle || fix.length === 0) return [];
  const failures = attempts.filter((other) => obstacleOf(other) === obstacle);
  return [{ shape: 'repair', obstacle, failures, fix, proof }];
}
