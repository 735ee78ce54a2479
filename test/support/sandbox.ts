import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { execa, execaSync } from 'execa';
import { onTestFinished } from 'vitest';

export const repository = resolve(import.meta.dirname, '../..');
export const bin = join(repository, 'dist/unloop.cjs');

/** A running process may remove a lock or a temporary file in mid-scan. Starting over skips nothing. */
export function despiteRemovals(scan, triesLeft = 10) {
  try {
    return scan();
  } catch (error) {
    if (error.code !== 'ENOENT' || triesLeft === 0) throw error;
    return despiteRemovals(scan, triesLeft - 1);
  }
}

export const filesUnder = (folder) =>
  despiteRemovals(() => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

/** A user with an empty home and one git project, removed when the test ends. Call it inside a test. */
export function sandbox() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'unloop test ')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  const userHome = join(root, 'home');
  const home = join(userHome, '.unloop');
  const project = join(root, 'project');
  const env = { PATH: process.env.PATH, HOME: userHome, USERPROFILE: userHome };
  mkdirSync(userHome);
  execaSync('git', ['init', '-q', project], { env, extendEnv: false });

  /** Paths are relative to the project unless absolute. */
  const write = (path, content) => {
    const file = resolve(project, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    return file;
  };
  const run = (args, options = {}) =>
    execa(process.execPath, [bin, ...args], {
      cwd: project,
      reject: false,
      extendEnv: false,
      ...(options.input === undefined && !options.stdin && { stdin: 'ignore' }),
      ...options,
      env: { ...env, ...options.env },
    });

  return {
    root,
    userHome,
    home,
    project,
    env,
    host: { env, platform: process.platform, userHome },
    write,
    read: (path) => readFileSync(resolve(project, path), 'utf8'),
    configure: (config) => write(join(home, 'config.json'), JSON.stringify(config)),
    run,
    json: async (args, options = {}) => JSON.parse((await run([...args, '--json'], options)).stdout),
    /** One payload through the command transport; the parsed reply, or undefined. */
    async hook(payload, agent = 'claude') {
      const input = JSON.stringify({ session_id: 'session-1', cwd: project, ...payload });
      const { stdout } = await run(['hook', agent], { input, reject: true });
      return stdout ? JSON.parse(stdout) : undefined;
    },
  };
}
