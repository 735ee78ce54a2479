import { statSync } from 'node:fs';
import { type Agent, type Diagnosis, listFiles, openTranscript } from '../../agents/index.ts';
import { DAY, type Workspace } from '../../config/index.ts';
import type { KeptSession } from '../../hooks/index.ts';
import { openDigester, sessionFolder } from '../../store/index.ts';
import { counted } from '../../text/index.ts';
import type { Target } from '../parts.ts';
import { openRecord } from '../record.ts';
import { type Route, switchToCommand } from './version.ts';

/** A session that the user opens and closes is silent too. This many in a row are unlikely to be that. */
const SUSPECT_RUN = 3;
const MAX_TRANSCRIPTS = 20;
const TAIL_BYTES = 1024 * 1024;

/** A session's start arrives as a command and the rest through the service, so starts alone mean a missing service. */
export async function checkToolEvents(
  workspace: Workspace,
  target: Target,
  routes: readonly Route[],
  sessions: readonly KeptSession[],
): Promise<Diagnosis[]> {
  const route = routes.find(({ via }) => via !== 'command');
  if (!route || !target.agent.hasService) return [];
  const since = startOfEvidence(workspace);
  const newestFirst = sessions
    .filter(({ lastEventAt }) => lastEventAt >= since)
    .sort((one, other) => other.lastEventAt - one.lastEventAt);
  const lastHeard = newestFirst.findIndex(({ callCount, userSpokeAt }) => callCount > 0 || userSpokeAt > 0);
  const isNoneHeard = lastHeard < 0;
  const silent = isNoneHeard ? newestFirst : newestFirst.slice(0, lastHeard);
  if (silent.length === 0) return [];

  const hasMissedCalls = await madeCalls(workspace, target.agent, silent, since);
  const isSuspect = silent.length >= SUSPECT_RUN;
  if (!hasMissedCalls && !isSuspect && !isNoneHeard) return [];
  const which = silent.length === 1 ? 'session' : counted(silent.length, 'session');
  const proof = hasMissedCalls ? ', though a transcript shows calls' : '';
  return [
    {
      check: 'tool events',
      level: hasMissedCalls || (isSuspect && isNoneHeard) ? 'problem' : 'warning',
      message: `the last ${which} started but delivered no tool event${proof}`,
      remedy: `If a flag, a setting or a policy keeps ${target.agent.title} from starting unloop's MCP server, ${switchToCommand(target, route)}.`,
    },
  ];
}

/** What came before the last install says nothing of it, and a swept session's calls have been forgotten. */
function startOfEvidence({ home, now, config }: Workspace): number {
  const installedAt = statSync(openRecord(home).file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return Math.max(installedAt, now - config.sessions.idleDays * DAY);
}

async function madeCalls(
  { host, home }: Workspace,
  agent: Agent,
  sessions: readonly KeptSession[],
  since: number,
): Promise<boolean> {
  const digest = openDigester(home);
  const folders = new Set(sessions.map(({ folder }) => folder));
  const files = listFiles((await agent.transcripts?.())?.folders(host) ?? []);
  for (const { path } of files.filter(({ modifiedAt }) => modifiedAt >= since).slice(-MAX_TRANSCRIPTS)) {
    for (const { type, at, session, subagent } of (await openTranscript(path, { tailBytes: TAIL_BYTES })).entries) {
      if (type === 'call' && at >= since && folders.has(sessionFolder(home, digest, session, subagent))) return true;
    }
  }
  return false;
}
