import type { Agent } from './agent.ts';
import { claude } from './claude/index.ts';
import { cline } from './cline/index.ts';
import { codex } from './codex/index.ts';
import { copilot } from './copilot/index.ts';
import { cursor } from './cursor/index.ts';
import { gemini } from './gemini/index.ts';
import { opencode } from './opencode/index.ts';

export const AGENTS: readonly Agent[] = [claude, codex, gemini, copilot, opencode, cline, cursor];

export function findAgent(id: unknown): Agent | undefined {
  return AGENTS.find((agent) => agent.id === id);
}
