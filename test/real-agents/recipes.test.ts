import { cpSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { filesUnder, repository, sandbox } from '../support/sandbox.ts';
import { claude, codex, environmentOf, runSession, shell } from './harness/index.ts';
import { build, FIX } from './installed.ts';

const CHECK = shell('node check.cjs');
const LESSON = `---\nwhen: { errors: ["no widget home is set"] }\n---\n## Fix\nRun \`${FIX}\`.\n\n## Evidence\nIt exited 0.\n`;
const manual = ['ci.md', 'teams.md'].map((page) => readFileSync(join(repository, 'docs', page), 'utf8')).join('\n');
const block = (name) => new RegExp(`^\`\`\`\\w+ ${name}\\n([^\`]+)`, 'm').exec(manual)[1];

/** A new home, and a checkout with a team lesson and unloop's tarball. npm's global folder is in the sandbox. */
function newMachine() {
  const box = sandbox();
  box.write('.unloop/lessons/widget-home.md', LESSON);
  box.write('build.sh', '#!/bin/sh\necho "Error: no widget home is set" >&2\nexit 3\n');
  box.write('check.cjs', "require('./dist/app.cjs');\n");
  box.write('package.json', JSON.stringify({ scripts: { build: 'mkdir -p dist && touch dist/app.cjs' } }));
  box.write('.devcontainer/unloop.sh', block('container'));
  for (const name of ['dist', 'package.json']) {
    cpSync(join(repository, name), join(box.root, 'package', name), { recursive: true });
  }
  const tarball = join(box.project, '.devcontainer/unloop.tgz');
  execaSync('tar', ['-czf', tarball, 'package'], { cwd: box.root });
  execaSync('chmod', ['+x', 'build.sh'], { cwd: box.project });
  const [base, prefix] = [environmentOf(box), join(box.root, 'npm')];
  const env = { PATH: [join(prefix, 'bin'), base.PATH].join(delimiter), npm_config_prefix: prefix };
  const sh = (line) => execaSync('sh', ['-ec', line], { cwd: box.project, env: { ...base, ...env }, extendEnv: false });
  return { ...box, env: { ...env, UNLOOP_PACKAGE: tarball }, sh };
}

/** The agent, started by a script in place of the harness's own command line. */
const through = (driver, script) => ({
  ...driver,
  program: '/bin/sh',
  prepare: (place, url, prompt) => ({
    args: ['-ec', script],
    env: { ...driver.prepare(place, url, prompt).env, TASK: prompt },
  }),
});

const WORK = [CHECK, shell('npm run build'), CHECK, build];

function expectLessonAndDraft(box, { notes }) {
  expect(notes[WORK.length]).toContain(FIX);
  const drafts = filesUnder(join(box.project, 'unloop-drafts/drafts')).map(box.read);
  expect(drafts).toEqual([expect.stringContaining('npm run build')]);
}

test.for([claude, codex])("the CI recipe gives $name the team's lessons, and leaves its draft", async (driver) => {
  const box = newMachine();
  expectLessonAndDraft(box, await runSession(through(driver, block(`ci-${driver.id}`)), box, WORK, { env: box.env }));
});

test("the container's recipe does so for both agents", async () => {
  const box = newMachine();
  box.sh(JSON.parse(block('devcontainer')).postCreateCommand);
  expect((await runSession(claude, box, [build])).notes[1]).toContain(FIX);
  const session = await runSession(codex, box, WORK);
  box.sh('unloop lessons export unloop-drafts');
  expectLessonAndDraft(box, session);
});

test.for([
  ['.claude/settings.json', claude],
  ['.codex/hooks.json', codex],
])('the committed %s does nothing without unloop, and works with it', async ([file, driver]) => {
  const box = newMachine();
  box.write(file, block(`committed-${driver.id}`));
  box.write('../home/.codex/config.toml', `[projects.${JSON.stringify(box.project)}]\ntrust_level = "trusted"\n`);
  const without = await runSession(driver, box, [build]);
  expect(without.notes.join('')).toBe('');
  expect(without.stdout + without.stderr).not.toMatch(/unloop: (?:command )?not found/);
  box.sh('npm install --global "$PWD/.devcontainer/unloop.tgz" && unloop lessons trust --yes');
  expect((await runSession(driver, box, [build], { env: box.env })).notes[1]).toContain(FIX);
});
