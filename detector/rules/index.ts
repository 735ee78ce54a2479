import { SECOND } from '../../config/index.ts';
import type { Attempt } from '../attempt.ts';
import { oscillation } from './oscillation.ts';
import { isPolling } from './polling.ts';
import { guessing, sameError, stall, timeouts } from './recurrence.ts';
import { blindRepeat, endlessPolling, refiltering, rejectedEdits, unconfirmedRepeat } from './repeats.ts';
import type { Rule, RuleInput } from './rule.ts';

/** Tightest first: the first rule that holds names the loop. */
const RULES = {
  'blind-repeat': blindRepeat,
  'rejected-edits': rejectedEdits,
  refiltering,
  timeouts,
  oscillation,
  stall,
  'same-error': (input) => sameError(input) ?? guessing(input),
  'unconfirmed-repeat': unconfirmedRepeat,
  'endless-polling': endlessPolling,
} satisfies Record<string, Rule>;

export type RuleName = keyof typeof RULES;

export const RULE_NAMES = Object.keys(RULES) as [RuleName, ...RuleName[]];

export function findLoop(input: RuleInput): { rule: RuleName; attempts: Attempt[] } | undefined {
  const { latest, earlier, settings } = input;
  if (!latest.failure && !latest.isUnproven && !latest.edits && !latest.foundNothing) return undefined;
  const isPoll = isPolling(earlier, latest, ({ at }) => latest.at - at >= settings.polling.pauseSeconds * SECOND);
  for (const rule of RULE_NAMES) {
    const attempts = isPoll === (rule === 'endless-polling') ? RULES[rule](input) : undefined;
    if (attempts) return { rule, attempts };
  }
  return undefined;
}
