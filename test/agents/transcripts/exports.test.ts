import { chmodSync, mkdirSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { exportOf, hurryExports, relaxExports } from '../../../agents/transcripts/exports.ts';
import { filesUnder, repository, sandbox } from '../../support/sandbox.ts';

const recorded = (version) => join(repository, `test/fixtures/transcripts/opencode/ses_version${version}.json`);

/** A user with an `opencode` that answers only as that version does. */
function withOpenCode(version) {
  const box = sandbox();
  const [flag, exports] = version === 1 ? ['--pure', 'export'] : ['--standalone', 'session export'];
  const script = `#!/bin/sh
mkdir -p "\${XDG_STATE_HOME:-$HOME/.local/state}/opencode/locks/install.lock"
case "$*" in
  "session list ${flag} "*) echo '[{ "id": "ses_1", "updated": 1798230318118 }, { "id": "ses_gone" }]' ;;
  "${exports} ${flag} ses_1") cat '${box.write(join(box.root, 'export.json'), box.read(recorded(version)))}' ;;
  *) exit 1 ;;
esac
`;
  chmodSync(box.write(join(box.root, 'bin/opencode'), script), 0o755);
  mkdirSync(join(box.userHome, '.local/share/opencode'), { recursive: true });
  box.env.PATH = `${join(box.root, 'bin')}${delimiter}${box.env.PATH}`;
  return box;
}

test.skipIf(process.platform === 'win32').for([1, 2])('OpenCode %i is asked for its sessions', async (version) => {
  const box = withOpenCode(version);
  expect(await box.json(['scan'])).toMatchObject({ transcripts: { opencode: 1 }, skipped: { unreadableFiles: 1 } });
  expect((await box.run(['reflect'])).stdout).toContain('Paint it blue.');
});

test.skipIf(process.platform === 'win32')("a lock that OpenCode leaves is not left in the user's way", async () => {
  const box = withOpenCode(1);
  const TMPDIR = join(box.root, 'tmp');
  mkdirSync(TMPDIR);
  expect((await box.json(['scan'], { env: { TMPDIR } })).transcripts).toEqual({ opencode: 1 });
  expect([readdirSync(join(box.userHome, '.local')), readdirSync(TMPDIR)]).toEqual([['share'], []]);
});

test('the exports of one hook share its time, and later work has its own', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  const slow = {
    async export(_session, limitMs) {
      vi.setSystemTime(Date.now() + 3000);
      return `${limitMs} ms`;
    },
  };
  const next = () => exportOf(slow, 'ses_1', false).catch(({ message }) => message);
  hurryExports();
  expect([await next(), await next(), await next()]).toEqual(['4000 ms', '1000 ms', expect.stringMatching(/no time/)]);
  relaxExports();
  expect(await next()).toBe('30000 ms');
});

test.skipIf(process.platform === 'win32')('a hook learns from an export, and gives its hint from one', async () => {
  const box = withOpenCode(1);
  const session = JSON.parse(box.read(recorded(1)).replaceAll('/home/user/project', box.project));
  const runs = [
    ['./build.sh', 'Error: no widget home is set', 3],
    ['WIDGET_HOME=vendor ./build.sh', 'built', 0],
  ];
  const parts = runs.map(([command, output, exit], at) => ({
    ...{ type: 'tool', tool: 'bash', callID: `call_${at}` },
    state: { status: 'completed', input: { command }, output, metadata: { exit } },
  }));
  box.write(
    join(box.root, 'export.json'),
    JSON.stringify({ ...session, messages: [{ ...session.messages[1], parts }] }),
  );
  const send = (payload) => box.hook({ directory: box.project, ...payload }, 'opencode');
  const ran = (sessionID, { callID, state }) =>
    send({ input: { tool: 'bash', sessionID, callID, args: state.input }, output: state });
  for (const part of parts) await ran('ses_1', part);
  await send({ type: 'session.idle', properties: { sessionID: 'ses_1' } });

  expect((await ran('ses_2', parts[0])).additionalContext).toContain('WIDGET_HOME=vendor');
  for (const file of filesUnder(box.home)) expect(box.read(file)).not.toMatch(/widget.home/i);
});
