import { isJsonObject } from '../text/index.ts';
import type { Agent, HookContext } from './agent.ts';
import { claude } from './claude/index.ts';
import { cline } from './cline/index.ts';
import { codex } from './codex/index.ts';
import { copilot } from './copilot/index.ts';
import { cursor } from './cursor/index.ts';
import { gemini } from './gemini/index.ts';
import { opencode } from './opencode/index.ts';
import { vscode } from './vscode/index.ts';

export const AGENTS: readonly Agent[] = [claude, codex, gemini, copilot, opencode, cline, cursor];

/** Some agents also run the hooks registered for another, with payloads and replies of their own. */
export function senderOf(addressed: Agent, payload: unknown, context: HookContext): Agent {
  const candidates = addressed === claude || addressed === copilot ? [...AGENTS, vscode] : AGENTS;
  return candidates.find((agent) => isJsonObject(payload) && agent.recognises?.(payload, context)) ?? addressed;
}

export function findAgent(id: unknown): Agent | undefined {
  return AGENTS.find((agent) => agent.id === id);
}
