import { chmodSync, mkdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { repository, sandbox } from '../../support/sandbox.ts';

/** A user with an `opencode` that answers only as that version does. */
function withOpenCode(version) {
  const box = sandbox();
  const [flag, exports] = version === 1 ? ['--pure', 'export'] : ['--standalone', 'session export'];
  const script = `#!/bin/sh
case "$*" in
  "session list ${flag} "*) echo '[{ "id": "ses_1", "updated": 1798230318118 }, { "id": "ses_gone" }]' ;;
  "${exports} ${flag} ses_1") cat '${join(repository, `test/fixtures/transcripts/opencode/ses_version${version}.json`)}' ;;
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
