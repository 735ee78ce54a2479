import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { execaSync } from 'execa';

const REPOSITORY = resolve(import.meta.dirname, '..');
export const BIN = join(REPOSITORY, 'dist', 'unloop.cjs');

/** Someone with an empty home and one git project. */
export interface ScratchUser {
  root: string;
  userHome: string;
  project: string;
  /** Built from nothing, so that no real setting is read or changed. */
  env: Record<string, string>;
}

/** Removed when this process exits. */
export function scratchUser(): ScratchUser {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'unloop-')));
  process
    .setMaxListeners(process.getMaxListeners() + 1)
    .once('exit', () => rmSync(root, { recursive: true, force: true }));
  const [userHome, project] = [join(root, 'home'), join(root, 'shop')];
  const env = {
    PATH: process.env.PATH ?? '',
    HOME: userHome,
    USERPROFILE: userHome,
    npm_config_update_notifier: 'false',
  };
  mkdirSync(userHome);
  execaSync('git', ['init', '--quiet', project], { env, extendEnv: false });
  return { root, userHome, project, env };
}

/** Runs a Node program in the user's project and returns what it printed. Throws when it fails. */
export function runNode({ project, env }: ScratchUser, args: string[], input = ''): string {
  return execaSync(process.execPath, args, { cwd: project, env, extendEnv: false, input }).stdout;
}
