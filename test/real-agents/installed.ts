import { chmodSync, cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { repository, sandbox } from '../support/sandbox.ts';
import { environmentOf, shell } from './harness/index.ts';

export const REMINDER = /^\[unloop\] .*different hypothesis/s;
export const FIX = 'WIDGET_HOME=vendor ./build.sh';
export const build = shell('./build.sh');

const BUILD_SCRIPT =
  '#!/bin/sh\n[ -n "$WIDGET_HOME" ] && exec echo built\necho "Error: no widget home is set" >&2\nexit 3\n';

/** A user whose project's `./build.sh` fails, and who has installed unloop from a copy that is now gone. */
export async function installed(agent, ...flags) {
  const box = sandbox();
  chmodSync(box.write('build.sh', BUILD_SCRIPT), 0o755);
  await install(box, agent, ...flags);
  return box;
}

export async function install(box, agent, ...flags) {
  const copy = join(box.root, 'copy');
  cpSync(join(repository, 'dist'), copy, { recursive: true });
  const args = [join(copy, 'unloop.cjs'), 'install', '--with-hooks', '--yes', '--agent', agent, ...flags];
  await execa(process.execPath, args, { cwd: box.project, env: environmentOf(box), extendEnv: false, stdin: 'ignore' });
  rmSync(copy, { recursive: true });
}

/** `when` is the lesson's trigger, as YAML. */
export async function addLesson(box, when = '{ errors: ["no widget home is set"] }', fix = `Run \`${FIX}\`.`) {
  const head = `name: widget-home\ndescription: The build needs a widget home\nwhen: ${when}\nverified: ${today()}`;
  const file = box.write(
    join(box.root, 'lesson.md'),
    `---\n${head}\n---\n## Fix\n${fix}\n\n## Evidence\nIt exited 0.\n`,
  );
  await box.run(['lessons', 'add', file, '--yes'], { reject: true });
}

export const callsRecorded = async (box) => (await box.json(['status'])).attempts;

const today = () => new Date().toISOString().slice(0, 10);
