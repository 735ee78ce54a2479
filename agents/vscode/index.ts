import type { JsonObject } from '../../text/index.ts';
import type { Agent, HookContext } from '../agent.ts';
import { claudeStyleReply, isMidTurn } from '../claude-style-reply.ts';
import { copilot } from '../copilot/index.ts';
import { textField } from '../payload.ts';

const TRANSCRIPT = /copilot-chat[\\/]transcripts[\\/]/i;
/** Claude Code's own tools start with a capital, and its MCP tools with `mcp__`. */
const OWN_TOOL = /^(?!mcp__)[a-z]/;

/**
 * VS Code's own agent, written from its documentation. It has not been run in VS Code.
 * Nothing is installed for it: it loads the hook files of Copilot CLI and Claude Code.
 */
export const vscode: Agent = {
  id: 'vscode',
  title: 'VS Code',
  readEvent: async (payload) => (await import('./events.ts')).readEvent(payload),
  reply: claudeStyleReply,
  reachesModel: (event) => isMidTurn(event) && event.type !== 'prompt',
  canRefuse: true,
  recognises,
  registration: copilot.registration,
};

/** Only for a payload that came through one of those files, and is not Copilot CLI's. */
function recognises(payload: JsonObject, { eventName }: HookContext): boolean {
  if (typeof payload.hookEventName === 'string') return true;
  if (typeof payload.hook_event_name !== 'string' || typeof payload.timestamp !== 'string') return false;
  // Copilot CLI's entries name their event, and it sends them no `hook_event_name`.
  if (eventName !== undefined) return true;
  if (TRANSCRIPT.test(textField(payload, 'transcript_path') ?? '') || payload.source === 'new') return true;
  return 'tool_use_id' in payload && OWN_TOOL.test(textField(payload, 'tool_name') ?? '');
}
