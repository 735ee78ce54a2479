import * as z from 'zod/mini';
import { digestSchema } from '../config/digest.ts';
import { MINUTE } from '../config/durations.ts';
import type { DetectorSettings } from '../config/settings/detection.ts';
import { type Attempt, attemptSchema, type Signature } from './attempt.ts';

export const RULE_NAMES = ['blind-repeat'] as const;

export const windowSchema = z.object({ attempts: z.array(attemptSchema), reminded: z.array(digestSchema) });
export type Window = z.infer<typeof windowSchema>;

export interface Loop {
  rule: (typeof RULE_NAMES)[number];
  /** The same for as long as the loop goes on. */
  key: string;
  /** Oldest first; the last is the one just observed. */
  attempts: Attempt[];
  /** A reminder comes once a loop, then only when the count doubles. */
  isReminderDue: boolean;
}

export function emptyWindow(): Window {
  return { attempts: [], reminded: [] };
}

/** Adds an attempt, and says whether it continues a loop. */
export function observe(window: Window, attempt: Attempt, settings: DetectorSettings): { window: Window; loop?: Loop } {
  const oldest = attempt.at - settings.window.maxAgeMinutes * MINUTE;
  const attempts = [...window.attempts.filter(({ at }) => at >= oldest), attempt].slice(-settings.window.maxCalls);
  const repeats = sinceLastChange(attempts).filter(
    (other) => isSameAction(other, attempt) && other.failure === attempt.failure,
  );
  const doublings = Math.log2(repeats.length / settings.detection.blindRepeats);
  const reminded = window.reminded.filter((action) => attempts.some((other) => other.action === action));
  if (!attempt.failure || doublings < 0) return { window: { attempts, reminded } };
  return {
    window: { attempts, reminded: [...new Set([...reminded, attempt.action])] },
    loop: { rule: 'blind-repeat', key: attempt.action, attempts: repeats, isReminderDue: Number.isInteger(doublings) },
  };
}

/** Takes back an attempt whose outcome was presumed, before its real one is observed. */
export function withdraw(window: Window, id: Signature['id']): Window {
  return { ...window, attempts: window.attempts.filter((attempt) => attempt.id !== id) };
}

/** The failed attempt that a call about to run would repeat, with nothing changed since. */
export function findUnchangedFailure(window: Window, next: Signature): Attempt | undefined {
  const last = sinceLastChange(window.attempts).findLast((attempt) => isSameAction(attempt, next));
  return last?.outcome === 'failed' ? last : undefined;
}

/** The rule of the reminder that this attempt's loop has had, if any. */
export function remindedRule(window: Window, attempt: Attempt): Loop['rule'] | undefined {
  return window.reminded.includes(attempt.action) ? 'blind-repeat' : undefined;
}

export function isSameAction(a: Signature, b: Signature): boolean {
  return a.action === b.action && a.place === b.place;
}

function sinceLastChange(attempts: Attempt[]): Attempt[] {
  return attempts.slice(
    attempts.findLastIndex(({ effect, outcome }) => effect === 'change' && outcome !== 'failed') + 1,
  );
}
