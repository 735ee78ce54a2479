import { findAgent } from '../../agents/list.ts';
import { readTotals } from '../../hooks/activity.ts';
import { attemptsOf, checkedHook } from './in-process.ts';
import { sandbox } from './sandbox.ts';

/** Sends payloads, exactly as given, to one agent's hook in a new sandbox. */
export async function play(agent, payloads, { env = {}, config = undefined } = {}) {
  const box = sandbox();
  if (config) box.configure(config);
  const host = { ...box.host, env: { ...box.env, ...env } };
  const replies = [];
  for (const payload of payloads) replies.push(await checkedHook({ agent: findAgent(agent), host, payload }));
  return {
    replies,
    calls: readTotals(box.home).attempts,
    outcomes: attemptsOf(box).map(({ kind, outcome }) => `${kind} ${outcome}`),
  };
}

/** One payload in neutral form. */
export const eventOf = (readEvent, payload, platform = 'linux') =>
  readEvent(payload, { host: { env: {}, platform, userHome: '/home/user' } });

/** How the calls of every `basic` recording ended. */
export const BASIC_OUTCOMES = [
  'shell ok',
  'shell failed',
  'shell failed',
  'read ok',
  'edit failed',
  'edit ok',
  'read failed',
];
