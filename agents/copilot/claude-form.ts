import { isJsonObject, type JsonObject } from '../../text/index.ts';
import type { HookContext } from '../agent.ts';
import { textField } from '../payload.ts';

// Copilot also runs a project's Claude Code hooks, and sends them a look-alike of Claude Code's payloads.

const EVENT_NAMES = new Map([
  ['SessionStart', 'sessionStart'],
  ['UserPromptSubmit', 'userPromptSubmitted'],
  ['PreToolUse', 'preToolUse'],
  ['PostToolUse', 'postToolUse'],
  ['PostToolUseFailure', 'postToolUseFailure'],
  ['Stop', 'agentStop'],
  ['SessionEnd', 'sessionEnd'],
]);

const TOOL_NAMES = new Map([
  ['Bash', 'bash'],
  ['Read', 'view'],
  ['Edit', 'edit'],
  ['Write', 'create'],
  ['Grep', 'grep'],
  ['Glob', 'glob'],
  ['Agent', 'task'],
]);

/**
 * The environment alone proves nothing: another agent started from Copilot's shell inherits it. But such an agent
 * names its transcript in every payload, and only Copilot gives `stop_reason` beside it.
 */
export function recognises(payload: JsonObject, { host }: HookContext): boolean {
  if (typeof payload.timestamp !== 'string' || !('hook_event_name' in payload) || 'tool_use_id' in payload)
    return false;
  if (textField(payload.tool_result, 'text_result_for_llm') !== undefined) return true;
  if ('tool_response' in payload || ('transcript_path' in payload && !('stop_reason' in payload))) return false;
  return host.env.COPILOT_CLI === '1';
}

/** The payload as Copilot's own hooks get it, so that both registrations read one call alike. */
export function inOwnForm(payload: JsonObject): { name?: string; payload: JsonObject } {
  const name = textField(payload, 'hook_event_name');
  if (name === undefined) return { payload };
  const tool = textField(payload, 'tool_name');
  const result = payload.tool_result;
  return {
    name: EVENT_NAMES.get(name) ?? name,
    payload: {
      ...payload,
      sessionId: payload.session_id,
      agentId: payload.agent_id,
      parentAgentId: payload.parent_agent_id,
      toolName: tool && (TOOL_NAMES.get(tool) ?? tool),
      toolArgs: payload.tool_input,
      toolResult: isJsonObject(result)
        ? { resultType: result.result_type, textResultForLlm: result.text_result_for_llm }
        : undefined,
    },
  };
}
