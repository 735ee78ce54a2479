import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import type { Registration } from '../agents/index.ts';
import { findPrograms, type Host, isProgram, SECOND } from '../config/index.ts';

const TIME_LIMIT_MS = 10 * SECOND;
const MAX_OUTPUT_BYTES = 64 * 1024;
/** `v20.19.0`, `2.1.117 (Claude Code)` or `codex-cli 0.146.0-alpha.1`, and not a number in a wrapper's notice. */
const VERSION_LINE = /^(?:[\w-]+ )?v?(\d+\.\d+\.\d+)\S*(?: \(.*\))?\s*$/gm;

export type AgentVersion = { version: string } | { version?: undefined; whyUnknown: string };

/** Undefined when the program is missing, fails, hangs or prints no version. */
export async function programVersion(host: Host, program: string): Promise<string | undefined> {
  if (!isProgram(host, program)) return undefined;
  const child = execa(program, ['--version'], {
    env: host.env,
    extendEnv: false,
    stdin: 'ignore',
    stderr: 'ignore',
    reject: false,
    maxBuffer: MAX_OUTPUT_BYTES,
  });
  // Not execa's `timeout`, which goes on waiting while a wrapper's own child holds the pipe.
  const timer = setTimeout(() => {
    child.kill('SIGKILL');
    child.stdout.destroy();
  }, TIME_LIMIT_MS);
  const { stdout = '' } = await child;
  clearTimeout(timer);
  return [...stdout.matchAll(VERSION_LINE)].at(-1)?.[1];
}

export async function agentVersion(host: Host, registration: Registration): Promise<AgentVersion> {
  const { program, programsOffPath, folderVariable } = registration;
  const file = findPrograms(host, program)[0] ?? programsOffPath?.(host).find((other) => isProgram(host, other));
  if (!file) return { whyUnknown: `${program} is not on PATH` };
  const scratch = mkdtempSync(join(tmpdir(), 'unloop-version-'));
  try {
    const env = folderVariable ? { ...host.env, [folderVariable]: scratch } : host.env;
    const version = await programVersion({ ...host, env }, file);
    return version ? { version } : { whyUnknown: `\`${file} --version\` gave no version` };
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

export function isOlder(version: string, than: string): boolean {
  return version.localeCompare(than, 'en', { numeric: true }) < 0;
}
