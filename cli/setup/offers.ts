import { openWorkspace, type Workspace } from '../../config/index.ts';
import {
  hasUserSetting,
  type InstallRequest,
  installedLauncher,
  openRecord,
  setUserConfig,
} from '../../setup/index.ts';
import { offerReviewer } from '../review.ts';
import { offerScan } from '../scan.ts';
import { ask, print } from '../terminal.ts';

const CAPTURE_MODES = {
  ask: 'draft a lesson, and wait for my approval',
  auto: 'save it for me, if unloop saw the fix work',
  off: 'do nothing',
};

/** The request, without its launcher if that is new and the user declines it. */
export async function offerLauncher(request: InstallRequest): Promise<InstallRequest> {
  const launcher = request.add.find(({ kind }) => kind === 'launcher');
  if (!launcher || installedLauncher(openRecord(request.home).read())) return request;
  const answer = await ask(`Put an \`unloop\` command in ${launcher.place}? [Y/n]`);
  return /^(y(es)?)?$/i.test(answer ?? 'no')
    ? request
    : { ...request, add: request.add.filter((part) => part !== launcher) };
}

/** The questions that end an interactive install. */
export async function offerExtras({ host, home, project }: Workspace): Promise<void> {
  if (!hasUserSetting(home, ['capture'])) await askCaptureMode(home);
  // Each step reads the config that the one before may have written.
  const fresh = (): Promise<Workspace> => openWorkspace(host, project.root);
  await offerReviewer(await fresh());
  await offerScan(await fresh());
}

async function askCaptureMode(home: string): Promise<void> {
  print('\nWhen your agent gets past a failure that is worth remembering:');
  for (const [mode, meaning] of Object.entries(CAPTURE_MODES)) print(`  ${mode.padEnd(6)}${meaning}`);
  for (;;) {
    const answer = await ask('Which? [ask]');
    if (answer === undefined) return;
    const mode = answer.toLowerCase() || 'ask';
    if (Object.hasOwn(CAPTURE_MODES, mode)) return setUserConfig(home, ['capture'], mode);
    print('Type ask, auto or off.');
  }
}
