import { type ExecFileOptions, execFile } from 'node:child_process';
import { existsSync, mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { currentHost, errorCode, type Host, UserError } from '../../config/index.ts';
import { tryParseJson } from '../../text/index.ts';
import { objectsIn } from '../payload.ts';
import { type Exporter, MAX_DOCUMENT_BYTES, timeOr } from '../transcript.ts';
import { EXPORT_LIMIT_MS } from '../transcripts/exports.ts';

/** Each export starts OpenCode, which takes a second or two. */
const MAX_SESSIONS = 20;

/**
 * Each version refuses the other's flag. That matters, since version 2 takes a command that it does not know for a
 * folder to start in, and without `--standalone` it leaves a service running.
 */
const VERSIONS = [
  { list: ['session', 'list', '--pure'], export: ['export', '--pure'] },
  { list: ['session', 'list', '--standalone'], export: ['session', 'export', '--standalone'] },
];

type Command = 'list' | 'export';

/** Its database differs between versions and is not for others to read, so OpenCode itself is asked. */
export const exporter: Exporter = {
  async list(host, folder) {
    const data = join(host.env.XDG_DATA_HOME || join(host.userHome, '.local', 'share'), 'opencode');
    if (!existsSync(data)) return [];
    const printed = await ask(host, folder, 'list', ['--format', 'json', '--max-count', String(MAX_SESSIONS)]);
    return objectsIn(tryParseJson(printed)).flatMap(({ id, updated }) =>
      typeof id === 'string' ? { session: id, modifiedAt: timeOr(updated, 0) } : [],
    );
  },
  export(session, limitMs) {
    const host = currentHost();
    return ask(host, host.userHome, 'export', [session], limitMs);
  },
};

async function ask(
  host: Host,
  cwd: string,
  command: Command,
  args: string[],
  limitMs = EXPORT_LIMIT_MS,
): Promise<string> {
  // OpenCode 1 starts a package install with every command, and may end with its lock held. In the user's own state
  // folder, that lock would hold up their next session for a minute.
  const state = mkdtempSync(join(tmpdir(), 'unloop-opencode-'));
  const env = {
    ...host.env,
    PATH: [host.env.PATH ?? [], join(host.userHome, '.opencode', 'bin')].flat().join(delimiter),
    XDG_STATE_HOME: state,
    // Nothing of a repository's is run, nothing is fetched or installed, and unloop's own plugin stays quiet.
    OPENCODE_DISABLE_PROJECT_CONFIG: '1',
    OPENCODE_DISABLE_AUTOUPDATE: '1',
    OPENCODE_DISABLE_MODELS_FETCH: '1',
    npm_config_offline: 'true',
    npm_config_dry_run: 'true',
    UNLOOP_DISABLE: '1',
  };
  const options = { cwd, env, signal: AbortSignal.timeout(limitMs), maxBuffer: MAX_DOCUMENT_BYTES, windowsHide: true };
  try {
    return await runEitherVersion(command, args, options);
  } finally {
    await rm(state, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
  }
}

async function runEitherVersion(command: Command, args: string[], options: ExecFileOptions): Promise<string> {
  let cause = 'it failed';
  for (const version of VERSIONS) {
    const run = promisify(execFile)('opencode', [...version[command], ...args], options);
    run.child.stdin?.end();
    try {
      return String((await run).stdout);
    } catch (error) {
      // Any other ending than an exit with an error is no refusal of the flag.
      const code = errorCode(error);
      if (!code) continue;
      cause = options.signal?.aborted ? 'it took too long' : code;
      break;
    }
  }
  throw new UserError(`OpenCode's ${command} of sessions could not be read: ${cause}`);
}
