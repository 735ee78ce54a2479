import { text } from 'node:stream/consumers';
import type { Command } from 'commander';
import { currentHost, type Workspace } from '../config/index.ts';
import { reflect } from '../reports/index.ts';
import {
  checkReviewer,
  describeCaps,
  describePacket,
  openCallLog,
  runWorker,
  WORKER_COMMAND,
} from '../reviewer/index.ts';
import { setUserConfig } from '../setup/index.ts';
import { ask, isInteractive, print } from './terminal.ts';

const OFFERED_BACKENDS = ['claude', 'codex', 'agent'] as const;

export function addReviewCommands(program: Command): void {
  program
    .command(`${WORKER_COMMAND} <project>`, { hidden: true })
    .action(async (project: string) => runWorker(currentHost(), project, await text(process.stdin), reflect));
}

/** Asks once ever, and only at a terminal. Any answer but a backend's name leaves the reviewer off. */
export async function offerReviewer(workspace: Workspace): Promise<void> {
  const { home, config } = workspace;
  const { reviewer } = config;
  const log = openCallLog(home);
  if (!isInteractive() || reviewer.backend !== 'off' || log.read().wasOffered) return;
  print(`
Optional: a small model can tell when a failure is one that a lesson already covers in other words.
  It is sent ${describePacket(reviewer)}
  ${describeCaps(reviewer)}.
  A call takes up to about 10,000 tokens, charged to the plan or key that you are signed in with.
    claude, codex  that CLI in the background, with no tools
    agent          your own agent asks a subagent, which takes a turn and costs more`);
  const answer = await ask(`Reviewer? [${OFFERED_BACKENDS.join('/')}/OFF]`);
  log.update((data) => {
    data.wasOffered = true;
  });
  const backend = OFFERED_BACKENDS.find((name) => name === answer?.toLowerCase());
  if (!backend) return print('The reviewer stays off. The setting is reviewer.backend.');
  const check = await checkReviewer({ ...workspace, config: { ...config, reviewer: { ...reviewer, backend } } });
  if (check.ok) setUserConfig(home, ['reviewer', 'backend'], backend);
  print(`Reviewer ${check.summary}.`);
  if (!check.ok) print(`${check.remedy} Then set reviewer.backend to "${backend}".`);
}
