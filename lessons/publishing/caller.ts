import { existsSync } from 'node:fs';
import { claudeFolder, codexFolder } from '../../agents/index.ts';
import type { Host, Workspace } from '../../config/index.ts';
import { openPrompts } from '../corrections/index.ts';

/** A workspace with the agent that the text is for, since each reads files of its own. */
export interface Routing extends Workspace {
  agentId: string;
}

/** The session whose shell runs this command, as its agent names it in the environment. */
export function callingSession({ env }: Host): { id: string; agent: string } | undefined {
  if (env.CODEX_THREAD_ID) return { id: env.CODEX_THREAD_ID, agent: 'codex' };
  return env.CLAUDE_CODE_SESSION_ID ? { id: env.CLAUDE_CODE_SESSION_ID, agent: 'claude' } : undefined;
}

export function routingFor(workspace: Workspace, agentId?: string): Routing {
  const { host } = workspace;
  const known = agentId ?? callingSession(host)?.agent ?? openPrompts(workspace).read().latest?.agent;
  const hasOnlyCodex = existsSync(codexFolder(host)) && !existsSync(claudeFolder(host));
  return { ...workspace, agentId: known ?? (hasOnlyCodex ? 'codex' : 'claude') };
}
