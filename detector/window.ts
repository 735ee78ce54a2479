import * as z from 'zod/mini';
import { type DetectorSettings, digestSchema, MINUTE } from '../config/index.ts';
import { type Attempt, attemptSchema } from './attempt.ts';
import { unchangedTries } from './rules/history.ts';
import { findLoop, RULE_NAMES, type RuleName } from './rules/index.ts';
import { isPolling } from './rules/polling.ts';
import type { Signature } from './signature.ts';

const GO_ON_WORDS = ['', ...'ahead carry continue go going keep ok okay on please proceed resume yes'.split(' ')];

const remindedSchema = z.object({
  key: digestSchema,
  /** That of its latest reminder. */
  rule: z.enum(RULE_NAMES),
  /** Its attempts that are still in the window. */
  ids: z.array(digestSchema),
  count: z.number(),
  countAtReminder: z.number(),
});

type Reminded = z.infer<typeof remindedSchema>;

export const windowSchema = z.object({ attempts: z.array(attemptSchema), reminded: z.array(remindedSchema) });
export type Window = z.infer<typeof windowSchema>;

export interface Loop {
  rule: RuleName;
  /** The same for as long as the loop goes on, whichever rule sees it. */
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
export function observe(window: Window, latest: Attempt, settings: DetectorSettings): { window: Window; loop?: Loop } {
  const oldest = latest.at - settings.window.maxAgeMinutes * MINUTE;
  const earlier = window.attempts.filter(({ at }) => at >= oldest).slice(1 - settings.window.maxCalls);
  const attempts = [...earlier, latest];
  const reminded = within(earlier, window.reminded);
  const found = findLoop({ latest, earlier, settings: settings.detection });
  if (!found) return { window: { attempts, reminded } };

  const ids = found.attempts.map(({ id }) => id);
  const known = reminded.findLast((loop) => isContinuedBy(loop, found, attempts));
  const count = Math.max(ids.length, (known?.count ?? 0) + 1);
  const isReminderDue = !known || count >= 2 * known.countAtReminder;
  const entry: Reminded = {
    key: known?.key ?? latest.id,
    rule: isReminderDue ? found.rule : known.rule,
    ids: [...new Set([...(known?.ids ?? []), ...ids])],
    count,
    countAtReminder: isReminderDue ? count : known.countAtReminder,
  };
  return {
    window: { attempts, reminded: [...reminded.filter((loop) => loop !== known), entry] },
    loop: { ...found, key: entry.key, isReminderDue },
  };
}

/** A retry after the user has spoken is not blind, unless all they said was to go on. */
export function noteUserMessage(window: Window, message: string): Window {
  const last = window.attempts.at(-1);
  const words = message
    .slice(0, 100)
    .toLowerCase()
    .split(/[\s.,!]+/);
  if (!last || words.every((word) => GO_ON_WORDS.includes(word))) return window;
  return { ...window, attempts: window.attempts.with(-1, { ...last, precedesMessage: true }) };
}

/** Takes back an attempt whose outcome was presumed, before its real one is observed. */
export function withdraw(window: Window, id: Signature['id']): Window {
  const attempts = window.attempts.filter((attempt) => attempt.id !== id);
  const recounted = window.reminded.map((loop) => (loop.ids.includes(id) ? { ...loop, count: loop.count - 1 } : loop));
  return { attempts, reminded: within(attempts, recounted) };
}

/** The failed attempt that a call about to run would repeat, with nothing changed since. */
export function findUnchangedFailure({ attempts }: Window, next: Signature): Attempt | undefined {
  if (next.changesFirst || isPolling(attempts, next)) return undefined;
  const last = unchangedTries(attempts, next).at(-1);
  // A longer time limit, or a run in the background, does not show in a signature.
  return last?.outcome === 'failed' && last.view === next.view && !last.wasKilled ? last : undefined;
}

/** The rule of the reminder that this attempt's loop has had, if any. */
export function remindedRule(window: Window, attempt: Attempt): RuleName | undefined {
  return window.reminded.findLast(({ ids }) => ids.includes(attempt.id))?.rule;
}

/** Versions of a file and the failures that they cause alternate together, and are one loop. */
function isContinuedBy(loop: Reminded, found: Pick<Loop, 'rule' | 'attempts'>, all: Attempt[]): boolean {
  const isInterleaved = found.rule === 'oscillation' && loop.rule === found.rule;
  const span = isInterleaved ? all.slice(all.findIndex((one) => found.attempts.includes(one))) : found.attempts;
  return span.some(({ id }) => loop.ids.includes(id));
}

function within(attempts: Attempt[], reminded: Reminded[]): Reminded[] {
  if (reminded.length === 0) return reminded;
  const present = new Set(attempts.map(({ id }) => id));
  return reminded
    .map((loop) => ({ ...loop, ids: loop.ids.filter((id) => present.has(id)) }))
    .filter(({ ids }) => ids.length > 0);
}
