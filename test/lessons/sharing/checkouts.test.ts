import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkoutFile, findProject, projectFolder } from '../../../config/project.ts';
import { trustLessons } from '../../../lessons/file/trust.ts';
import { listCheckouts } from '../../../lessons/sharing/checkouts.ts';
import { addressOf } from '../../../lessons/sharing/provenance.ts';
import { checkStrayLessons } from '../../../setup/check/lessons.ts';
import { checkouts, git } from '../../support/checkouts.ts';
import { contextOf, failure, sessionStart } from '../../support/claude-payloads.ts';
import { inProcess } from '../../support/in-process.ts';
import { JEST_ERROR, lessonText, saveLesson, workspaceOf } from '../../support/lessons.ts';
import { filesUnder, repository, sandbox } from '../../support/sandbox.ts';

let sessions = 0;

/** A pushed project with a lesson, saved as release 0.1.0 leaves it: under its path's id, with no record. */
async function pushedProject(home = 'project') {
  const box = sandbox();
  const remote = join(box.root, 'remote.git');
  await saveLesson(box, {}, home);
  git(box, box.root, 'init', '--bare', remote);
  git(box, box.project, 'add', '.');
  git(box, box.project, 'commit', '--allow-empty', '-m', 'first');
  git(box, box.project, 'remote', 'add', 'origin', remote);
  git(box, box.project, 'push', 'origin', 'HEAD');
  const send = (cwd, payload) => inProcess(box)({ ...payload, cwd, session_id: `session-${++sessions}` });
  return {
    ...box,
    remote,
    open: (cwd) => send(cwd, sessionStart()),
    recalls: async (cwd) => /BABEL_ENV/.test(contextOf(await send(cwd, failure('npx jest', JEST_ERROR))) ?? ''),
    strays: async (project) => checkStrayLessons(await workspaceOf({ ...box, project })),
    clone(name, from = remote) {
      git(box, box.root, 'clone', from, name);
      return join(box.root, name);
    },
    move(name) {
      renameSync(box.project, join(box.root, name));
      return join(box.root, name);
    },
  };
}

test('lessons follow a move, and what takes the old path gets none', async () => {
  const box = await pushedProject();
  await box.open(box.project);
  const moved = box.move('renamed');
  expect(await box.recalls(moved)).toBe(true);
  git(box, box.root, 'init', 'project');
  expect(await box.recalls(box.project)).toBe(false);
  expect(await box.recalls(moved)).toBe(true);
});

test('other clones and their worktrees have them, also once the first is deleted', async () => {
  const box = await pushedProject();
  await box.open(box.project);
  expect(await box.recalls(box.clone('far/local', box.project))).toBe(true);
  rmSync(box.project, { recursive: true });
  const clone = box.clone('far/second');
  expect(await box.recalls(checkouts['linked worktree']({ ...box, project: clone }))).toBe(true);
  expect(await box.strays(clone)).toEqual([]);
});

test("the first release's folder is found from a new clone, and stays where that release looks for it", async () => {
  const box = await pushedProject();
  const folder = join(projectFolder(box.home, findProject(box.project)), 'lessons');
  const clone = box.clone('second');
  await box.run(['lessons', 'add', box.write('../new.md', lessonText({ name: 'new' })), '--yes'], { cwd: clone });
  expect(await box.recalls(clone)).toBe(true);
  expect(readdirSync(folder)).toEqual(['jest-needs-babel-env.md', 'new.md']);
});

test('two clones that each had lessons keep them, and doctor says how to bring the others over', async () => {
  const box = await pushedProject();
  const clone = box.clone('second');
  await saveLesson({ ...box, project: clone }, { name: 'own', fix: 'Run `npm test`.' });
  await box.open(clone);
  const [{ message, remedy }] = await box.strays(clone);
  expect(message).toMatch(/kept apart.*jest-needs-babel-env/);
  await box.run(['lessons', 'import', /import '(.*)'/.exec(remedy)[1]], { cwd: clone });
  await box.run(['approve', '--all', '--yes'], { cwd: clone });
  expect(await box.json(['lessons', 'list'], { cwd: clone })).toHaveLength(2);
  expect(await box.strays(clone)).toEqual([]);
});

test('trust in team lessons follows a move, and no clone', async () => {
  const box = await pushedProject('team');
  trustLessons(await workspaceOf(box), [lessonText()]);
  await box.open(box.project);
  const clone = box.clone('second');
  expect(await box.recalls(clone)).toBe(false);
  expect(findProject(clone, box.home).id).toBe(findProject(box.project).id);
  expect(await box.recalls(box.move('renamed'))).toBe(true);
});

const STRANGERS = {
  'names the same remote': (box) => {
    const folder = join(box.root, 'stranger');
    git(box, box.root, 'init', folder);
    git(box, folder, 'commit', '--allow-empty', '-m', 'mine');
    git(box, folder, 'remote', 'add', 'origin', box.remote);
    return folder;
  },
  'is a fork that was pointed at the same remote': (box) => {
    git(box, box.root, 'clone', '--bare', box.remote, 'fork.git');
    const folder = box.clone('stranger', join(box.root, 'fork.git'));
    git(box, folder, 'remote', 'set-url', 'origin', box.remote);
    return folder;
  },
  'was cloned by someone else an hour ago, and unpacked here': (box) => {
    const folder = box.clone('stranger');
    for (const log of filesUnder(join(folder, '.git/logs'))) {
      writeFileSync(
        log,
        readFileSync(log, 'utf8').replace(/(?<=> )\d+/g, (seconds) => String(seconds - 3600)),
      );
    }
    return folder;
  },
};

test.for(Object.keys(STRANGERS))('a repository that %s is a project of its own', async (kind) => {
  const box = await pushedProject();
  await box.open(box.project);
  const stranger = STRANGERS[kind](box);
  expect(await box.recalls(stranger)).toBe(false);
  expect(findProject(stranger, box.home).id).toBe(findProject(stranger).id);
});

test.for(Object.keys(STRANGERS))('a repository that %s and came first passes nothing to a real clone', async (kind) => {
  const box = await pushedProject('team');
  const stranger = STRANGERS[kind](box);
  await saveLesson({ ...box, project: stranger });
  expect(await box.recalls(stranger)).toBe(true);
  expect(await box.recalls(box.clone('real'))).toBe(false);
});

test('a clone keeps its project when it is copied to another disk', async () => {
  const box = await pushedProject();
  const clone = box.clone('second');
  await box.open(clone);
  cpSync(clone, join(box.root, 'disk/copy'), { recursive: true });
  rmSync(clone, { recursive: true });
  expect(await box.recalls(join(box.root, 'disk/copy'))).toBe(true);
});

test('doctor names the lessons of a project that is gone', async () => {
  const box = await pushedProject();
  await box.open(box.project);
  expect(await box.strays(box.userHome)).toEqual([]);
  rmSync(box.project, { recursive: true });
  const { checks } = await box.json(['doctor'], { cwd: box.userHome });
  expect(checks.filter(({ check }) => check === 'lessons')).toMatchObject([
    { level: 'warning', message: `1 lesson of a project that is gone from ${box.project}: jest-needs-babel-env` },
  ]);
});

test('one address has many spellings', () => {
  const address = addressOf('https://example.com/acme/app', '/');
  for (const url of [
    'git@example.com:acme/app.git',
    'ssh://git@example.com:22/Acme/app.git/',
    'https://me:word@example.com/acme/app.git',
  ]) {
    expect(addressOf(url, '/')).toBe(address);
  }
  expect(addressOf('https://example.com/other/app', '/')).not.toBe(address);
});

test('a stored record opens', () => {
  const { home } = sandbox();
  mkdirSync(join(home, 'checkouts'), { recursive: true });
  cpSync(join(repository, 'test/fixtures/formats/v1/checkout.json'), checkoutFile(home, '2498580-1780000000000000000'));
  expect(listCheckouts(home)).toMatchObject([{ id: 'app-0123456789ab', ownId: 'copy-ba9876543210' }]);
});
