import type { Agent } from './agent.ts';
import { claude } from './claude/index.ts';
import { codex } from './codex/index.ts';

export const AGENTS: readonly Agent[] = [claude, codex];

export function findAgent(id: unknown): Agent | undefined {
  return AGENTS.find((agent) => agent.id === id);
}
