import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import { UserError } from '../config/errors.ts';

const PACKAGE = resolve(import.meta.dirname, '../test/real-agents');
const STAMP = join(PACKAGE, 'node_modules/.installed-lock');

/** Installs the pinned agent CLIs, unless those of this very lock file are there. */
export async function installAgents(): Promise<void> {
  const lock = createHash('sha256')
    .update(readFileSync(join(PACKAGE, 'package-lock.json')))
    .digest('hex');
  if (existsSync(STAMP) && readFileSync(STAMP, 'utf8') === lock) return;
  console.error('Installing the pinned agent CLIs in test/real-agents. They are large, so this is done once.');
  // This follows the lock file too. `npm ci` would refuse it for lacking OpenCode's builds for other platforms.
  const flags = ['--no-save', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  await execa('npm', ['install', ...flags], { cwd: PACKAGE, stdio: 'inherit' });
  await runAllowedScripts();
  writeFileSync(STAMP, lock);
}

/**
 * Two packages put their binary in place with an install script, and one of them starts it. So these run offline in a
 * scratch home. The others stay off, also on an npm that does not enforce `allowScripts`: Cline's reaches into the home.
 */
async function runAllowedScripts(): Promise<void> {
  const { allowScripts } = JSON.parse(readFileSync(join(PACKAGE, 'package.json'), 'utf8')) as { allowScripts: object };
  const home = mkdtempSync(join(tmpdir(), 'unloop-agents-'));
  const rebuild = ['npm', 'rebuild', '--prefix', PACKAGE, '--no-update-notifier', ...Object.keys(allowScripts)];
  const exitCode = await runOffline(['env', '-i', `HOME=${home}`, `PATH=${process.env.PATH}`, ...rebuild]);
  rmSync(home, { recursive: true, force: true });
  if (exitCode !== 0) throw new UserError("The agents' install scripts failed; their output is above.");
}

/** Runs a command where the only network is loopback, since some agents call home whatever their settings say. */
export async function runOffline(command: string[]): Promise<number> {
  const trial = await execa('unshare', [...isolation(), 'true'], { reject: false });
  if (trial.failed) {
    throw new UserError(
      `Cannot make a loopback-only network namespace: ${trial.stderr || trial.originalMessage || trial.shortMessage}\n` +
        'The real agents are run only inside one. It takes Linux, `unshare`, `ip` or `ifconfig`, and either root ' +
        'or unprivileged user namespaces. `npm test` needs none of this.',
    );
  }
  return (await execa('unshare', [...isolation(), ...command], { stdio: 'inherit', reject: false })).exitCode ?? 1;
}

/** The arguments of `unshare` that go before a command. */
function isolation(): string[] {
  // A new namespace has its loopback down. The tools that raise it are often off an ordinary user's PATH.
  const raise = '(PATH="$PATH:/usr/sbin:/sbin"; ip link set lo up 2>/dev/null || ifconfig lo up) && exec "$@"';
  const offline = ['--net', 'sh', '-c', raise, 'sh'];
  const { uid, gid } = userInfo();
  if (uid === 0) return offline;
  // Root only for as long as that takes: agents name folders in /tmp after the user's id, and check who owns them.
  return ['--map-root-user', ...offline, 'unshare', `--map-user=${uid}`, `--map-group=${gid}`];
}
