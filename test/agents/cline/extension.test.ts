import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readEvent } from '../../../agents/cline/events.ts';
import { registration } from '../../../agents/cline/registration.ts';
import { findProject } from '../../../config/project.ts';
import { eventOf } from '../../support/playing.ts';
import { sandbox } from '../../support/sandbox.ts';

const LAUNCH = { node: '/bin/node', entry: '/unloop.cjs', transport: 'command' };
const siteOf = (box, host = {}) => ({
  host: { ...box.host, ...host },
  scope: 'user',
  project: findProject(box.project),
});
const callHooks = (site) =>
  registration.placements(site, LAUNCH).flatMap(({ file }) => (file.includes('PostToolUse') ? file : []));

test('a command whose output the extension has lost is neither a success nor a failure', () => {
  const postToolUse = {
    toolName: 'run_commands',
    parameters: { commands: '["make","make test"]' },
    result: '[object Object],[object Object]',
    success: true,
  };
  expect(eventOf(readEvent, { hookName: 'PostToolUse', taskId: 't', postToolUse }).calls).toMatchObject(
    ['make', 'make test'].map((command) => ({ call: { command }, result: { status: 'unknown', output: '' } })),
  );
});

test('where a locale has moved Documents, the CLI and the extension each get their scripts', () => {
  const box = sandbox();
  box.write(join(box.userHome, '.config/user-dirs.dirs'), 'XDG_DOCUMENTS_DIR="$HOME/Dokumente"\n');
  mkdirSync(join(box.userHome, 'Dokumente/Cline'), { recursive: true });
  expect(callHooks(siteOf(box, { platform: 'linux' }))).toEqual(
    ['.cline/hooks', 'Dokumente/Cline/Hooks'].map((folder) => join(box.userHome, folder, 'PostToolUse')),
  );
});

test('Documents is found in OneDrive', () => {
  const box = sandbox();
  const OneDrive = join(box.userHome, 'OneDrive');
  mkdirSync(join(OneDrive, 'Documentos/Cline'), { recursive: true });
  expect(callHooks(siteOf(box, { platform: 'win32', env: { OneDrive } }))).toContain(
    join(OneDrive, 'Documentos/Cline/Hooks/PostToolUse.ps1'),
  );
});

test('doctor tells those who have the extension what it cannot do', async () => {
  const box = sandbox();
  await box.run(['install', '--with-hooks', '--yes', '--agent', 'cline'], { reject: true });
  expect((await box.run(['doctor'])).stdout).not.toContain('extension');
  mkdirSync(join(box.userHome, '.vscode/extensions/saoudrizwan.claude-dev-4.0.0'), { recursive: true });
  const { stdout } = await box.run(['doctor']);
  expect(stdout).toContain("gives hooks no command's output");
  expect(stdout).toContain('Cline in your Documents, was not found');
});
