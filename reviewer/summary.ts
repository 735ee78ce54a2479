import type { Workspace } from '../config/index.ts';
import { counted } from '../text/index.ts';
import { addUp, type ModelCall, openCallLog, verdictOf } from './call-log.ts';
import { VERDICTS, type VerdictKind } from './verdict.ts';

const RECENT_CALLS = 5;

export interface ReviewSummary {
  backend: string;
  calls: number;
  /** Reviews that still have time to answer. */
  running: number;
  verdicts: Record<VerdictKind, number>;
  /** As the backends reported them. Codex reports tokens only, and a command neither. */
  costUsd: number;
  tokens: number;
  /** Why the backend could not be used when it was last tried. */
  problem?: string;
  /** Newest first. */
  recent: (Omit<ModelCall, 'id' | 'session' | 'at' | 'dueAt'> & { at: string })[];
}

export function summariseReviews({ home, now, config }: Pick<Workspace, 'home' | 'now' | 'config'>): ReviewSummary {
  const { calls, earlier, unavailable } = openCallLog(home).read();
  const { backend } = config.reviewer;
  const sums = addUp(earlier, calls, now);
  const verdicts = Object.fromEntries(VERDICTS.map((verdict) => [verdict, sums.verdicts[verdict] ?? 0]));
  return {
    backend,
    ...sums,
    running: calls.filter((call) => !verdictOf(call, now) && verdictOf(call, Number.POSITIVE_INFINITY)).length,
    verdicts: verdicts as ReviewSummary['verdicts'],
    problem: backend === 'off' ? undefined : unavailable,
    recent: calls
      .slice(-RECENT_CALLS)
      .reverse()
      .map((call) => {
        const { id: _id, session: _session, dueAt: _dueAt, ...shown } = call;
        return { ...shown, at: new Date(call.at).toISOString(), verdict: verdictOf(call, now) };
      }),
  };
}

/** Nothing for a reviewer that is off and was never used. */
export function describeReviews(summary: ReviewSummary): string[] {
  const { backend, calls, running, verdicts, costUsd, tokens, problem, recent } = summary;
  if (backend === 'off' && calls === 0) return [];
  const counts = Object.entries({ ...verdicts, running }).filter(([, count]) => count > 0);
  const cost = [costUsd > 0 && `$${costUsd.toFixed(4)}`, tokens > 0 && counted(tokens, 'token')].filter(Boolean);
  const lastProblem = recent[0]?.problem;
  return [
    `Reviewer (${backend}): ${counted(calls, 'call')}, reported cost ${cost.join(' and ') || 'none'}`,
    counts.length > 0 && `  ${counts.map(([verdict, count]) => `${count} ${verdict}`).join(', ')}`,
    problem && `  It cannot run: ${problem}. See \`unloop doctor\`.`,
    !problem && lastProblem && `  The last call came to nothing: ${lastProblem}.`,
  ].filter((line) => typeof line === 'string');
}
