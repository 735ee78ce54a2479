import { execaSync } from 'execa';

/** Kills a child that leads a process group, with everything that it started. A group that is gone is no fault. */
export function killProcessGroup(pid: number | undefined, platform: NodeJS.Platform): void {
  if (pid === undefined) return;
  try {
    if (platform === 'win32') execaSync('taskkill', ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore' });
    else process.kill(-pid, 'SIGKILL');
  } catch {
    // It has already ended.
  }
}
