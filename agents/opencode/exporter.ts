import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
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
  command: 'list' | 'export',
  args: string[],
  limitMs = EXPORT_LIMIT_MS,
): Promise<string> {
  const env = {
    ...host.env,
    PATH: [host.env.PATH ?? [], join(host.userHome, '.opencode', 'bin')].flat().join(delimiter),
    // Nothing of a repository's is run, nothing is fetched, and unloop's own plugin stays quiet.
    OPENCODE_DISABLE_PROJECT_CONFIG: '1',
    OPENCODE_DISABLE_AUTOUPDATE: '1',
    OPENCODE_DISABLE_MODELS_FETCH: '1',
    UNLOOP_DISABLE: '1',
  };
  const options = { cwd, env, signal: AbortSignal.timeout(limitMs), maxBuffer: MAX_DOCUMENT_BYTES, windowsHide: true };
  let cause = 'it failed';
  for (const version of VERSIONS) {
    const run = promisify(execFile)('opencode', [...version[command], ...args], options);
    run.child.stdin?.end();
    try {
      return (await run).stdout;
    } catch (error) {
      // Any other ending than an exit with an error is no refusal of the flag.
      const code = errorCode(error);
      if (!code) continue;
      cause = options.signal.aborted ? 'it took too long' : code;
      break;
    }
  }
  throw new UserError(`OpenCode's ${command} of sessions could not be read: ${cause}`);
}
