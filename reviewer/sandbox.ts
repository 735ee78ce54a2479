import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { execa, execaSync } from 'execa';
import { type Host, SECOND, SYSTEM_VARIABLES, type Workspace } from '../config/index.ts';
import { BackendError } from './problem.ts';

export type Environment = Record<string, string>;

export interface Invocation {
  program: string;
  args: readonly string[];
  env?: Environment;
  input?: string;
  /** For a question about the program itself, whose answer may be longer than a model's. */
  maxOutputBytes?: number;
}

export interface Sandbox {
  /** For a backend's own files. It is not the working folder, which stays empty. */
  privateFolder: string;
  /** Throws a `BackendError` when the program cannot start, floods or misses the deadline, which all runs share. */
  run(invocation: Invocation): Promise<{ stdout: string; exitCode: number }>;
}

const ENDING_SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP'] as const;

/** When `work` ends, no process that it started and no file that it made is left. */
export async function withSandbox<T>(
  { host, config: { reviewer } }: Pick<Workspace, 'host' | 'config'>,
  work: (sandbox: Sandbox) => Promise<T>,
): Promise<T> {
  const root = mkdtempSync(join(tmpdir(), 'unloop-review-'));
  const [cwd, privateFolder] = [join(root, 'empty'), join(root, 'private')];
  const ending = new AbortController();
  const interrupt = (): void => ending.abort('was interrupted');
  const { deadlineSeconds, maxOutputBytes } = reviewer;
  const timer = setTimeout(() => ending.abort(`gave no answer in ${deadlineSeconds} s`), deadlineSeconds * SECOND);
  for (const signal of ENDING_SIGNALS) process.on(signal, interrupt);
  try {
    for (const folder of [cwd, privateFolder]) mkdirSync(folder);
    const allowed = pickVariables(host, [...SYSTEM_VARIABLES, ...reviewer.env]);
    return await work({
      privateFolder,
      run: (invocation) => {
        const env = { ...allowed, ...invocation.env, UNLOOP_DISABLE: '1' };
        return runConfined({ maxOutputBytes, input: '', ...invocation, env }, cwd, ending.signal, host);
      },
    });
  } finally {
    clearTimeout(timer);
    for (const signal of ENDING_SIGNALS) process.off(signal, interrupt);
    rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  }
}

export function pickVariables({ env, platform }: Host, names: readonly string[]): Environment {
  const spelling = (name: string): string => (platform === 'win32' ? name.toUpperCase() : name);
  const wanted = new Set(names.map(spelling));
  return Object.fromEntries(
    Object.entries(env).filter((entry): entry is [string, string] => wanted.has(spelling(entry[0])) && !!entry[1]),
  );
}

async function runConfined(
  { program, args, env, input, maxOutputBytes }: Required<Invocation>,
  cwd: string,
  ending: AbortSignal,
  { platform }: Host,
): Promise<{ stdout: string; exitCode: number }> {
  const name = basename(program);
  if (ending.aborted) throw new BackendError(`${name} ${ending.reason}`);
  // On Windows `detached` opens a console, and a tree is killed without a group.
  const detached = platform !== 'win32';
  const child = execa(program, args, { cwd, env, extendEnv: false, input, detached, buffer: false, reject: false });
  let fault: string | undefined;
  const stop = (why: string): void => {
    fault ??= why;
    killProcessGroup(child.pid, platform);
    // A process that has left the group could hold the pipes open for ever.
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
  };

  const chunks: Buffer[] = [];
  let bytes = 0;
  const count = (chunk: Buffer): void => {
    bytes += chunk.length;
    if (bytes > maxOutputBytes) stop(`printed more than ${maxOutputBytes} bytes`);
  };
  child.stdout.on('data', (chunk: Buffer) => chunks.push(chunk)).on('data', count);
  child.stderr.on('data', count);
  // A group outlives its leader. A Windows pid does not, and may already be another program's.
  if (detached) child.once('exit', () => killProcessGroup(child.pid, platform));
  const onEnding = (): void => stop(ending.reason);
  ending.addEventListener('abort', onEnding);
  const { exitCode, signal } = await child;
  ending.removeEventListener('abort', onEnding);

  if (fault) throw new BackendError(`${name} ${fault}`);
  if (exitCode === undefined)
    throw new BackendError(`${name} ${signal ? `was ended by ${signal}` : 'could not start'}`);
  return { stdout: Buffer.concat(chunks).toString('utf8'), exitCode };
}

/** Kills a child that leads a process group, with everything that it started. A group that is gone is no fault. */
function killProcessGroup(pid: number | undefined, platform: NodeJS.Platform): void {
  if (pid === undefined) return;
  try {
    if (platform === 'win32') execaSync('taskkill', ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore' });
    else process.kill(-pid, 'SIGKILL');
  } catch {
    // It has already ended.
  }
}
