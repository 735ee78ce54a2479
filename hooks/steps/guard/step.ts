import type { HookEvent } from '../../../agents/index.ts';
import type { Call } from '../../../detector/index.ts';
import { type Guard, guardsCommand, listedGuards, relistGuards } from '../../../lessons/recall/index.ts';
import type { EventContext, Step } from '../../step.ts';

/** Events that no guard matched. The service may have answered them, so they are not checked again. */
const cleared = new WeakSet<HookEvent>();

/** Refuses a call that an approved guard matches, once a session. Where it could not, the guard comes with the result. */
export const guard: Step = {
  maySpeakOnCall(preview) {
    // Hooks that call the service announce each call if it can be refused, so its result need not wait.
    const calls = preview.event.type === 'after' && preview.agent.canRefuse ? [] : callsToCheck(preview);
    const maySpeak = calls.length > 0 && (listedGuards(preview)?.some((one) => mayMatch(one, calls)) ?? true);
    if (!maySpeak) cleared.add(preview.event);
    return maySpeak;
  },
  async run(recorded) {
    const { event } = recorded;
    // A guard that was edited in place counts from here.
    if (event.type === 'start' || event.type === 'prompt') await relistGuards(recorded);
    const calls = cleared.has(event) ? [] : callsToCheck(recorded);
    if (calls.length === 0) return [];
    const guards = listedGuards(recorded) ?? (await relistGuards(recorded));
    const candidates = guards.filter((one) => mayMatch(one, calls));
    return candidates.length > 0 ? (await import('./enforce.ts')).enforce(recorded, candidates, calls) : [];
  },
};

function callsToCheck({ event, agent }: EventContext): Call[] {
  if (event.type === 'before' && !agent.canRefuse) return [];
  return callsOf(event).filter(({ kind }) => kind === 'shell' || kind === 'edit');
}

function callsOf(event: HookEvent): Call[] {
  if (event.type === 'before') return [event.call];
  return event.type === 'after' ? event.calls.map(({ call }) => call) : [];
}

/** Exact for commands. For paths it looks only for a glob's plain words, which spares most edits the glob matcher. */
function mayMatch({ when, unless = [] }: Guard, calls: readonly Call[]): boolean {
  return calls.some((call) => {
    if (call.kind !== 'edit') return call.kind === 'shell' && guardsCommand(when.commands, unless, call.command);
    return when.paths?.some((glob) => {
      const words = glob.replace(/\{.*\}|\[.*\]/, '*').match(/\w+/g) ?? [];
      return call.edits.some(({ path }) => words.every((word) => path.includes(word) || call.cwd.includes(word)));
    });
  });
}
