import { atLeast, type Rule } from './rule.ts';
import { sightings } from './sightings.ts';

/** A command that is killed prints something else each time. What repeats is the time limit. */
export const timeouts: Rule = (input) => {
  const timeout = input.latest.symptoms?.timeout;
  if (!timeout) return undefined;
  const killed = sightings(input, ({ symptoms }) => symptoms?.timeout === timeout);
  return atLeast(input.settings.timeouts, killed);
};
