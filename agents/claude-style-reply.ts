import type { JsonObject } from '../text/index.ts';
import type { Answer, HookEvent } from './agent.ts';

/** The reply that Claude Code and Codex both read. Codex drops all of it for one field that it does not know. */
export function claudeStyleReply(answer: Answer, event: HookEvent): JsonObject | undefined {
  const { toModel, toUser, refusal, question } = answer;
  if (event.type === 'end') return undefined;
  const specific = {
    ...(toModel && { additionalContext: toModel }),
    ...(question && { permissionDecision: 'ask', permissionDecisionReason: question }),
    ...(refusal && { permissionDecision: 'deny', permissionDecisionReason: refusal }),
  };
  return {
    ...((toModel || refusal || question) && { hookSpecificOutput: { hookEventName: event.name, ...specific } }),
    ...(toUser && { systemMessage: toUser }),
  };
}

/** Context given when a turn stops would force another turn. */
export function isMidTurn(event: HookEvent): boolean {
  return event.type !== 'stop' && event.type !== 'end';
}
