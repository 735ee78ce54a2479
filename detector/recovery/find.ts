import type { Digest } from '../../config/index.ts';
import type { Attempt } from '../attempt.ts';
import { outdates, type Proof, prove, type Span } from './proof.ts';

export interface Recovery {
  shape: Proof['shape'];
  /** That of the first failure. Later ones may have met another on the way, such as the next missing module. */
  obstacle: Digest;
  /** Oldest first. */
  failures: Attempt[];
  /** Oldest first, never empty. It ends with the proof when that call carries the fix itself. */
  fix: Attempt[];
  /** It may have failed in turn, when the obstacle is gone and the tests now run and find a fault. */
  proof: Attempt;
}

/** The identity of a failure that could become a lesson, the same in every session and project. */
export function obstacleOf({ clues }: Attempt): Digest | undefined {
  const { kind, id } = clues?.obstacle ?? {};
  return kind === 'slip' || kind === 'outage' ? undefined : id;
}

/** The recoveries that the newest attempt proves. An obstacle is reported once for as long as the window recalls it. */
export function findRecoveries(attempts: readonly Attempt[]): Recovery[] {
  const later = attempts.at(-1);
  if (!later?.clues?.steps) return [];
  const earlier = attempts.slice(0, -1);
  const byStep = new Map<number, Recovery>();
  for (const [at, failure] of earlier.entries()) {
    const obstacle = obstacleOf(failure);
    const proof = obstacle && prove({ failure, between: earlier.slice(at + 1), later });
    if (!proof || spansFrom(earlier, failure).some(outdates) || wasRecovered(earlier, obstacle)) continue;
    const { shape, fix, step } = proof;
    const recovery = byStep.get(step) ?? { shape, obstacle, failures: [], fix, proof: later };
    recovery.failures.push(failure);
    byStep.set(step, recovery);
  }
  return [...byStep.values()].map((recovery) => withRewordings(recovery, earlier));
}

/** A reworded try that met the same obstacle was a failed attempt too, though the proof does not repeat it. */
function withRewordings(recovery: Recovery, earlier: Attempt[]): Recovery {
  const since = earlier.slice(earlier.findIndex((one) => recovery.failures.includes(one)));
  const failures = since.filter((one) => recovery.failures.includes(one) || obstacleOf(one) === recovery.obstacle);
  return { ...recovery, failures };
}

function wasRecovered(attempts: Attempt[], obstacle: Digest): boolean {
  return attempts.some((failure) => obstacleOf(failure) === obstacle && isRecovered(spansFrom(attempts, failure)));
}

function isRecovered(spans: Span[]): boolean {
  const last = spans.find((span) => prove(span) || outdates(span));
  return last !== undefined && prove(last) !== undefined;
}

/** From a failure to each later call that ran something. */
function spansFrom(attempts: Attempt[], failure: Attempt): Span[] {
  const rest = attempts.slice(attempts.indexOf(failure) + 1);
  return rest.flatMap((later, at) => (later.clues?.steps ? [{ failure, between: rest.slice(0, at), later }] : []));
}
