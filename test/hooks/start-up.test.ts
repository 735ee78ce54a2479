import { cpSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { AGENTS } from '../../agents/list.ts';
import { sampleFailure } from '../../setup/sample-failure.ts';
import { readErrorLog } from '../../store/error-log.ts';
import { contextOf, failure, sessionStart } from '../support/claude-payloads.ts';
import { inProcess } from '../support/in-process.ts';
import { JEST_ERROR, saveLesson } from '../support/lessons.ts';
import { bin, filesUnder, sandbox } from '../support/sandbox.ts';

/** Runs the hook after `prelude`, which may watch it or take something away from it. */
function hookAfter(box, prelude, payload, { agent = 'claude', program = bin } = {}) {
  const args = ['--require', box.write(join(box.root, 'prelude.cjs'), prelude), program, 'hook', agent];
  const input = JSON.stringify({ session_id: 'session-1', cwd: box.project, ...payload });
  return execa(process.execPath, args, { input, env: box.env, extendEnv: false });
}

const LIST_SCRIPTS = `
const { Script } = require('node:vm');
const run = Script.prototype.runInThisContext;
Script.prototype.runInThisContext = function () {
  require('node:fs').writeSync(2, this.cachedDataRejected + '\\n');
  return run.call(this);
};`;

test("V8 accepts the saved bytecode of every file that a session's start and a recall load", async () => {
  const box = sandbox();
  await saveLesson(box);
  const start = await hookAfter(box, LIST_SCRIPTS, sessionStart());
  const recall = await hookAfter(box, LIST_SCRIPTS, failure('npx jest', JEST_ERROR));
  const rejections = `${start.stderr}\n${recall.stderr}`.split('\n');
  expect(rejections.length).toBeGreaterThan(10);
  expect(new Set(rejections)).toEqual(new Set(['false']));
});

test.for([
  ['release', "Object.defineProperty(process, 'version', { value: 'v20.19.99' });"],
  ['build of one release', 'process.execPath = __filename;'],
])('under another %s of Node the bytecode is not used, and the hook works without it', async ([, prelude]) => {
  const box = sandbox();
  await saveLesson(box);
  const { stdout, stderr } = await hookAfter(box, prelude + LIST_SCRIPTS, failure('npx jest', JEST_ERROR));
  expect(new Set(stderr.split('\n'))).toEqual(new Set(['undefined']));
  expect(contextOf(JSON.parse(stdout))).toContain('BABEL_ENV');
});

test('the installer saves the bytecode that a build from another Node lacks', async () => {
  const box = sandbox();
  const source = join(box.root, 'package');
  cpSync(dirname(bin), source, { recursive: true, filter: (file) => !file.endsWith('.cache') });
  const install = [join(source, 'unloop.cjs'), 'install', '--with-hooks', '--yes', '--agent', 'cursor'];
  await execa(process.execPath, install, { cwd: box.project, env: { ...box.env, PATH: '' }, extendEnv: false });
  const program = filesUnder(join(box.home, 'runtime')).find((file) => file.endsWith('unloop.cjs'));
  const { stderr } = await hookAfter(box, LIST_SCRIPTS, failure('make', 'error: no rule'), { program });
  expect(new Set(stderr.split('\n'))).toEqual(new Set(['false']));
});

test.for(AGENTS)('an everyday failure in $title does not load the YAML parser', async (agent) => {
  const box = sandbox();
  await saveLesson(box);
  await setTimeout(30);
  await box.hook(failure('make', 'indexes the lesson'));
  const runtime = join(box.root, 'runtime');
  cpSync(dirname(bin), runtime, { recursive: true });
  rmSync(join(runtime, 'hook', 'parse.cjs'));
  const payload = await sampleFailure(agent, { id: 'a', command: 'npm test', output: 'Error: no', cwd: box.project });
  await hookAfter(box, '', payload, { agent: agent.id, program: join(runtime, 'unloop.cjs') });
  expect(readErrorLog(box.home)).toEqual([]);
  const sessions = filesUnder(box.home).filter((file) => file.endsWith('session.json'));
  const outcomes = sessions.flatMap((file) =>
    JSON.parse(box.read(file)).data.window.attempts.map((one) => one.outcome),
  );
  expect(outcomes).toEqual(['failed', 'failed']);
});

test('the hook signs and recalls as the service does', async () => {
  const box = sandbox();
  await saveLesson(box, { when: '{ errors: [kein Schlüssel] }' });
  await setTimeout(30);
  const odd = () => failure('make "größe 🙂 \ud800"', 'nothing known');
  await inProcess(box)(odd());
  const index = filesUnder(box.home).find((file) => file.endsWith('project-lessons.json'));
  const indexed = box.read(index);
  const told = async (payload) => {
    const { stdout, stderr } = await hookAfter(box, '', payload);
    expect(stderr).toBe('');
    return stdout && contextOf(JSON.parse(stdout));
  };
  expect(await told(odd())).toContain('[unloop]');
  expect(await told(failure('make key', 'kein Schlüssel'))).toContain('BABEL_ENV');
  expect(box.read(index)).toBe(indexed);
});

test.for(['hook', 'serve'])("no folder's index brings the CLI's libraries or the YAML parser into %s.cjs", (name) => {
  const read = (bundle) => readFileSync(join(dirname(bin), `${bundle}.cjs`), 'utf8');
  for (const mark of ['ExecaError', 'CommanderError', 'YAMLParseError', 'StdioClientTransport already started']) {
    expect([mark, read('cli').includes(mark), read(name).includes(mark)]).toEqual([mark, true, false]);
  }
});
