import { existsSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY } from '../../../config/durations.ts';
import { openWorkspace } from '../../../config/workspace.ts';
import { applyChanges } from '../../../gate/apply.ts';
import { waitingProposals } from '../../../gate/inbox.ts';
import { reject } from '../../../gate/propose.ts';
import { planCuration } from '../../../lessons/curation/plan.ts';
import { formatLesson } from '../../../lessons/file/format.ts';
import { promotedBlock } from '../../../lessons/file/promoted-block.ts';
import { recordUse } from '../../../lessons/recall/usage.ts';
import { failure, prompt, sessionStart, success } from '../../support/claude-payloads.ts';
import { inProcess } from '../../support/in-process.ts';
import { sandbox } from '../../support/sandbox.ts';

const inDays = (days) => Date.now() + days * DAY + 60_000;
const after = (box, days) => openWorkspace(box.host, box.project, inDays(days));
const standings = async (box, days) =>
  Object.fromEntries(planCuration(await after(box, days)).tracked.map((one) => [one.name, one.standing]));

function addLesson(box, name, fields = {}) {
  const when = { commands: [], errors: [`the ${name} emulator is not listening`] };
  const lesson = {
    name,
    description: `Start ${name} first`,
    when,
    origin: 'drafted',
    fix: `Run \`start ${name}\`.`,
    evidence: 'It worked.',
    ...fields,
  };
  return box.write(join(box.home, 'lessons', `${name}.md`), formatLesson(lesson));
}

async function writeThroughGate(box, kind, file, text) {
  const changes = [{ action: 'NEW', kind, file, after: text, reason: 'Needed often' }];
  applyChanges(await after(box, 0), { title: file, origin: 'promotion', key: file, value: 1, changes });
  return file;
}

const addSkill = (box, name) =>
  writeThroughGate(
    box,
    'skill',
    join(box.userHome, '.claude/skills', name, 'SKILL.md'),
    `---\nname: ${name}\ndescription: Does it\n---\nSteps.\n`,
  );

test('unused is stale at 30 days and archived at 90; three uses halve the pace; pinned and hand-written stay', async () => {
  const box = sandbox();
  addLesson(box, 'plain');
  addLesson(box, 'proven');
  addLesson(box, 'kept', { pinned: true });
  addLesson(box, 'mine', { origin: undefined });
  for (let count = 0; count < 3; count++)
    recordUse(await openWorkspace(box.host, box.project), { home: 'global', name: 'proven' });

  const ladder = [];
  for (const days of [29, 30, 59, 60, 89, 90, 179, 180]) {
    const { plain, proven, ...others } = await standings(box, days);
    expect(others).toEqual({ kept: 'pinned', mine: 'hand-written' });
    ladder.push(`${days}: ${plain}, ${proven}`);
  }
  expect(ladder).toEqual([
    '29: active, active',
    '30: stale, active',
    '59: stale, active',
    '60: stale, stale',
    '89: stale, stale',
    '90: expired, stale',
    '179: expired, stale',
    '180: expired, expired',
  ]);
});

test('a recall renews a lesson, and listing it does not', async () => {
  const box = sandbox();
  for (const name of ['needed', 'listed']) {
    const then = new Date(inDays(-100));
    utimesSync(addLesson(box, name), then, then);
  }
  await inProcess(box)(failure('./test', 'Error: the needed emulator is not listening'));
  for (const args of [['list'], ['show', 'listed'], ['search', 'listed']])
    await box.run(['lessons', ...args], { reject: true });
  expect(await standings(box, 0)).toEqual({ needed: 'active', listed: 'expired' });
});

test('a skill is renewed by being called, read or named in a prompt, and not by being listed', async () => {
  const box = sandbox();
  const files = {};
  for (const name of ['called', 'read', 'typed', 'listed']) files[name] = await addSkill(box, name);
  const uses = [
    { ...success(''), tool_name: 'Skill', tool_input: { skill: 'called' } },
    success(`cat "${files.read}"`),
    prompt('/typed now'),
    success(`ls -l "${files.listed}"`),
  ];
  for (const payload of uses) await inProcess(box)(payload, inDays(80));
  expect(await standings(box, 95)).toEqual({ called: 'active', read: 'active', typed: 'active', listed: 'expired' });
});

test("a promoted lesson is retired with its note, and the user's own text stays", async () => {
  const box = sandbox();
  const own = '# Agents\n\nOur own words.\n';
  const shared = box.write(
    'AGENTS.md',
    `${own}\n${promotedBlock('one', '- Do one.')}\n\n${promotedBlock('two', '- Do two.')}\n`,
  );
  const note = await writeThroughGate(
    box,
    'instructions',
    join(box.project, '.claude/memories/three.md'),
    'Do three.\n',
  );
  box.write('.claude/memories/index.md', '- [Three](three.md)\n- [Theirs](theirs.md)\n');
  for (const [name, promoted] of Object.entries({ one: shared, two: shared, three: note }))
    addLesson(box, name, { promoted });

  const workspace = await after(box, 90);
  applyChanges(workspace, planCuration(workspace).list);
  expect(box.read(shared)).toBe(own);
  expect(existsSync(note)).toBe(false);
  expect(box.read('.claude/memories/index.md')).toBe('- [Theirs](theirs.md)\n');

  await box.run(['lessons', 'restore', 'one', '--yes'], { reject: true });
  expect(box.read(join(box.home, 'lessons/one.md'))).not.toContain('promoted');
});

test('near-duplicates are merged into the most used, and a different fix is never merged', async () => {
  const box = sandbox();
  const missing = (error, module) => ({
    description: 'The tests need a Python module',
    when: { commands: [], errors: [error] },
    fix: `Run \`pip install ${module}\`.`,
  });
  const dropped = addLesson(box, 'needs-yaml', {
    ...missing("No module named 'yaml'", 'pyyaml'),
    avoid: 'pip install yaml',
  });
  const kept = addLesson(box, 'needs-yaml-too', missing('cannot import yaml loader', 'pyyaml'));
  const other = addLesson(box, 'needs-attrs', missing("No module named 'attr'", 'attrs'));
  recordUse(await after(box, 0), { home: 'global', name: 'needs-yaml-too' });

  expect((await box.run(['lessons', 'curate'])).stdout).toContain('unloop approve');
  expect(existsSync(dropped)).toBe(true);
  await box.run(['lessons', 'curate', '--yes'], { reject: true });
  expect([dropped, kept, other].map((file) => existsSync(file))).toEqual([false, true, true]);
  expect(box.read(kept)).toMatch(/cannot import yaml loader.*No module named 'yaml'.*pip install yaml/s);
});

test.for([
  ['Set the database port in `.env`.', 'Set the redis port in `.env`.'],
  ['Run `make db`, not `make up`.', 'Do not run `make db`, run `make up`.'],
  ['Always run `npm ci` first.', 'Never run `npm ci` first.'],
  ['Run `bin/db start` on port 5433.', 'Run `bin/db start` on port 5434.'],
])('%j is not merged with %j', async (fixes) => {
  const box = sandbox();
  const shared = { description: 'A port of this machine is busy', when: { commands: [], errors: ['port is busy'] } };
  const files = fixes.map((fix, index) => addLesson(box, `busy-port-${index}`, { ...shared, fix }));
  await box.run(['lessons', 'curate', '-y'], { reject: true });
  expect(files.map((file) => existsSync(file))).toEqual([true, true]);
});

test('curation is offered at most weekly, and not again once turned down', async () => {
  const box = sandbox();
  addLesson(box, 'first');
  const isOffered = async (days) =>
    /curate/.test(
      (await inProcess(box)({ ...sessionStart(), session_id: `day-${days}` }, inDays(days)))?.systemMessage,
    );
  const turnDown = async (days) => reject(await after(box, days), waitingProposals(await after(box, days))[0].id);
  expect(await isOffered(90)).toBe(true);
  await turnDown(90);
  expect(await isOffered(98)).toBe(false);
  addLesson(box, 'second');
  expect([await isOffered(104), await isOffered(106)]).toEqual([false, true]);
});

test('pin, archive, restore and undo', async () => {
  const box = sandbox();
  const file = addLesson(box, 'db');
  await addSkill(box, 'deploy');
  const original = box.read(file);
  const lessons = (...args) => box.run(['lessons', ...args, '--yes'], { reject: true });

  await lessons('pin', 'db');
  await lessons('pin', 'deploy');
  expect(await standings(box, 400)).toEqual({ db: 'pinned', deploy: 'pinned' });
  await lessons('pin', 'db', '--lift');
  expect(box.read(file)).toBe(original);

  await lessons('archive', 'db');
  expect(existsSync(file)).toBe(false);
  expect((await lessons('restore')).stdout).toContain('db (lesson)');
  await lessons('restore', 'db');
  expect(box.read(file)).toBe(original);

  await lessons('archive', 'db');
  await box.run(['undo', '--yes'], { reject: true });
  expect(box.read(file)).toBe(original);
  expect((await box.run(['lessons', 'restore', 'nope', '--yes'])).stderr).toContain('Nothing named "nope"');
});

test("archiving a team lesson never touches a file of the user's that it points to", async () => {
  const box = sandbox();
  const skill = await addSkill(box, 'deploy');
  const when = { commands: [], errors: ['the deploy emulator is not listening'] };
  const lesson = {
    name: 'deploy',
    description: 'Start it',
    when,
    promoted: skill,
    fix: 'Run `start`.',
    evidence: 'It worked.',
  };
  const file = box.write('.unloop/lessons/deploy.md', formatLesson(lesson));
  await box.run(['lessons', 'trust', '--yes'], { reject: true });
  await box.run(['lessons', 'archive', 'deploy', '--yes'], { reject: true });
  expect([existsSync(file), existsSync(skill)]).toEqual([false, true]);
});
