import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** The machine as unloop sees it. Passed around so that tests can stand in another home or platform. */
export interface Host {
  env: Readonly<Record<string, string | undefined>>;
  platform: NodeJS.Platform;
  userHome: string;
}

export function currentHost(): Host {
  const { env, platform } = process;
  // What `homedir` looks at first, which spares a hook the loading of `node:os`.
  return { env, platform, userHome: env[platform === 'win32' ? 'USERPROFILE' : 'HOME'] || homedir() };
}

/** Where all of unloop's state lives. */
export function unloopHome(host: Host): string {
  return resolve(host.env.UNLOOP_HOME || join(host.userHome, '.unloop'));
}

export function isDisabled(host: Host): boolean {
  return !['', '0', 'false'].includes(host.env.UNLOOP_DISABLE ?? '');
}

/** A path that a person wrote, in which `~/` stands for their home folder. */
export function expandHome({ userHome }: Host, path: string): string {
  return /^~[\\/]/.test(path) ? join(userHome, path.slice(2)) : path;
}
