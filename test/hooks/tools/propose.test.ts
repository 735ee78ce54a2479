import { expect, test } from 'vitest';
import { listArchived } from '../../../gate/archive.ts';
import { waitingProposals } from '../../../gate/inbox.ts';
import { approve, reject } from '../../../gate/propose.ts';
import { proposeForAgent } from '../../../hooks/tools/propose.ts';
import { listLessons } from '../../../lessons/file/library.ts';
import { HARD_IDENTITY_STEPS, playSession } from '../../support/capture.ts';
import { stop } from '../../support/claude-payloads.ts';
import { gateBox, lessonText } from '../../support/gate.ts';
import { startService } from '../../support/service.ts';

const REQUEST = {
  name: 'git-needs-an-identity',
  reason: 'Every fresh checkout meets it',
  description: 'git has no identity here',
  errors: ['Please tell me who you are'],
  fix: 'Run `git config user.email dev@example.com && git config user.name Dev`.',
  evidence: 'The commit then went through.',
};
const auto = ({ workspace }) => ({ ...workspace, config: { ...workspace.config, capture: 'auto' } });

test('an agent proposes, applies and finds a lesson through the service', async () => {
  const box = await gateBox();
  const service = await startService(box);
  const call = async (name, values) => (await service.call(name, values)).content[0].text;
  const reply = await call('propose_change', REQUEST);
  expect(reply).toMatch(/^\[unloop\] Proposed as \w{8}.*did not see the fix succeed/s);
  expect(await call('search_lessons', { query: 'git identity' })).toBe('[unloop] No lesson matches.');
  await call('apply_proposal', { id: /\b[0-9a-f]{8}\b/.exec(reply)[0] });
  expect(await call('search_lessons', { query: 'git identity' })).toContain('git config user.email');
  expect(await service.call('apply_proposal', { id: '../x' })).toMatchObject({ isError: true });
});

test('a team lesson that is not trusted is never found', async () => {
  const box = await gateBox();
  box.write('.unloop/lessons/theirs.md', lessonText('theirs'));
  const { content } = await (await startService(box)).call('search_lessons', { query: 'pytest' });
  expect(content[0].text).toBe('[unloop] No lesson matches.');
});

test('the CLI takes the same request, and names what is wrong with a bad one', async () => {
  const box = await gateBox();
  const send = (request) => box.run(['propose', '--json'], { input: JSON.stringify(request) });
  expect(JSON.parse((await send(REQUEST)).stdout)).toEqual({ outcome: 'queued', id: expect.any(String) });
  expect(await send({ ...REQUEST, fixx: 'a' })).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('fixx') });
});

test.for([
  [{ fix: 'Run `DB_PASS=hunter2hunter2 make`.' }, /line \d+: holds a secret/],
  [{ errors: ['error'] }, 'too broad'],
  [{ evidence: undefined, errors: undefined }, 'needs: errors, commands or always; evidence'],
  [{ action: 'EDIT' }, 'no lesson named'],
])('%j is refused with its cause', async ([fields, cause]) => {
  const { workspace } = await gateBox();
  expect(() => proposeForAgent(workspace, { ...REQUEST, ...fields })).toThrow(cause);
  expect(waitingProposals(workspace)).toEqual([]);
});

test.for(['before', 'after'])("the agent's lesson replaces the draft when it comes %s it", async (order) => {
  const box = await gateBox();
  const { send } = await playSession(box, HARD_IDENTITY_STEPS);
  if (order === 'after') await send(stop());
  proposeForAgent(box.workspace, REQUEST);
  expect(waitingProposals(box.workspace)).toMatchObject([{ origin: 'agent', isProofSeen: true }]);
  reject(box.workspace, waitingProposals(box.workspace)[0].id);
  await send(stop());
  expect(proposeForAgent(box.workspace, REQUEST).outcome).toBe('settled');
  expect(waitingProposals(box.workspace)).toEqual([]);
});

test('a rewording replaces a waiting proposal, and stays away once that is rejected; another fix may come', async () => {
  const { workspace } = await gateBox();
  const reworded = (word) => ({
    ...REQUEST,
    name: word,
    description: word,
    evidence: word,
    fix: `${word}: ${REQUEST.fix}`,
  });
  proposeForAgent(workspace, REQUEST);
  const { id } = proposeForAgent(workspace, reworded('first'));
  expect(waitingProposals(workspace)).toMatchObject([{ id, title: 'first' }]);
  reject(workspace, id);
  expect(proposeForAgent(workspace, reworded('second')).outcome).toBe('settled');
  expect(proposeForAgent(workspace, { ...REQUEST, fix: 'Run `make identity`.' }).outcome).toBe('queued');
});

test.for([
  [{}, 'saved'],
  [{ home: 'team' }, 'queued'],
  [{ fix: 'Run `make identity`.' }, 'queued'],
  [{ always: true, errors: undefined }, 'queued'],
])('under capture: auto, a lesson with %j is %s', async ([fields, outcome]) => {
  const box = await gateBox();
  await playSession(box, HARD_IDENTITY_STEPS);
  expect(proposeForAgent(auto(box), { ...REQUEST, ...fields }).outcome).toBe(outcome);
});

test('a covered topic becomes an edit, and a drop archives', async () => {
  const { workspace, write, lessonFile } = await gateBox();
  write(lessonFile('mine'), lessonText('mine', 'Ask an admin.', 'tell me who you are'));
  approve(workspace, proposeForAgent(workspace, REQUEST).id);
  expect(listLessons(workspace).lessons).toMatchObject([{ name: 'mine', fix: REQUEST.fix }]);
  approve(workspace, proposeForAgent(workspace, { action: 'DROP', name: 'mine', reason: 'The image has one now' }).id);
  expect([listLessons(workspace).lessons.length, listArchived(workspace, 'lesson').length]).toEqual([0, 1]);
});

test('an approved team lesson is trusted, since the user has read it', async () => {
  const { workspace } = await gateBox();
  approve(workspace, proposeForAgent(workspace, { ...REQUEST, home: 'team' }).id);
  expect(listLessons(workspace)).toMatchObject({ lessons: [{ home: 'team' }], untrusted: [] });
});
