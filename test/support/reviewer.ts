import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { vi } from 'vitest';
import { openWorkspace } from '../../config/workspace.ts';
import { waitingProposals } from '../../gate/inbox.ts';
import { openCallLog } from '../../reviewer/call-log.ts';
import { isRunning } from '../../store/process.ts';
import { failure } from './claude-payloads.ts';
import { inProcess } from './in-process.ts';
import { repository, sandbox } from './sandbox.ts';

export const LESSON = `---
name: start-the-database
description: The tests need the local database running
when:
  commands: ["*npm test*"]
  errors: ["could not connect to server"]
verified: 2026-06-01
---
## Fix
Run \`./scripts/db-up\` first.

## Evidence
The tests passed after it.
`;

export const KNOWN = { verdict: 'known_loop', lesson: 'start-the-database', nextAction: 'follow_lesson' };
export const REFUSED = 'Error: connect ECONNREFUSED 127.0.0.1:5432';

/** The lesson's problem, in words that its trigger misses. */
export const refused = (output = REFUSED) => failure('npm test', output);

export const until = (condition) => vi.waitUntil(condition, { timeout: 120_000, interval: 20 });
export const untilGone = (pids) => until(() => !pids.some(isRunning));

/** What a prompt has between its fences. */
export const evidenceIn = (prompt) => JSON.parse(/^<(EVIDENCE-\w+)>$(.*)^<\/\1>$/ms.exec(prompt)[2]);

/** A user with one lesson, whose reviewer is `scripted-reviewer.mjs`. Hooks run in this process; workers are real. */
export function reviewed(script = {}, settings = {}, config = {}) {
  const box = sandbox();
  // A worker that a test kills cannot remove its own folder.
  box.env.TMPDIR = box.root;
  const scriptFile = box.write(join(box.root, 'reviewer.json'), JSON.stringify(script));
  const command = [process.execPath, join(repository, 'test/support/scripted-reviewer.mjs'), scriptFile];
  box.configure({ reviewer: { backend: 'command', command, ...settings }, ...config });
  const lessonFile = box.write(join(box.home, 'lessons/start-the-database.md'), LESSON);

  const runs = () =>
    existsSync(`${scriptFile}.runs`)
      ? readFileSync(`${scriptFile}.runs`, 'utf8')
          .split('\n')
          .slice(0, -1)
          .map((line) => JSON.parse(line))
      : [];
  const calls = () => openCallLog(box.home).read().calls;
  const workspace = (now?) => openWorkspace(box.host, box.project, now);
  const send = inProcess(box);

  return {
    ...box,
    lessonFile,
    runs,
    calls,
    workspace,
    send,
    proposals: async () => waitingProposals(await workspace()),
    async loop(extra = {}, now?) {
      await send({ ...refused(), ...extra }, now);
      return send({ ...refused(), ...extra }, now);
    },
    /** Lets a reviewer that `waits` give its answer. */
    release: () => box.write(`${scriptFile}.go`, ''),
    /** Until every call has its verdict and no worker or reviewer is left. */
    async settled() {
      await until(() => calls().every((call) => call.verdict));
      await untilGone(runs().flatMap((run) => [run.worker, ...run.pids]));
    },
  };
}
