import { expect, test } from 'vitest';
import { approve } from '../../../gate/propose.ts';
import { proposeForAgent } from '../../../hooks/tools/propose.ts';
import { changesForRequest } from '../../../lessons/capture/from-request.ts';
import { submitDraft } from '../../../lessons/capture/submit.ts';
import { listLessons } from '../../../lessons/file/library.ts';
import { gateBox } from '../../support/gate.ts';

const RULE = {
  name: 'no-force-push',
  reason: 'The user said so',
  description: 'Never force-push',
  guard: true,
  commands: ['git push*--force*'],
  unless: ['*--force-with-lease*'],
  fix: 'Add a commit in place of rewriting one.',
};
const saved = (workspace, request) => {
  approve(workspace, proposeForAgent(workspace, request).id);
  return listLessons(workspace).lessons;
};

test.for([{}, { always: true }, { kind: 'preference' }, { kind: 'convention' }])(
  'a rule proposed with %j keeps its guard',
  async (fields) => {
    const box = await gateBox();
    box.write('AGENTS.md', '# Notes\n');
    expect(saved(box.workspace, { ...RULE, ...fields })).toMatchObject([
      { guard: true, when: { commands: RULE.commands }, unless: RULE.unless, evidence: RULE.reason },
    ]);
    expect(box.read('AGENTS.md').includes(RULE.fix)).toBe(fields.kind === 'convention');
  },
);

test('a guard grows under its name, stays apart from another rule, and can be switched off', async () => {
  const { workspace } = await gateBox();
  saved(workspace, RULE);
  expect(saved(workspace, { ...RULE, commands: ['git push -f*'] })).toMatchObject([
    { when: { commands: [...RULE.commands, 'git push -f*'] } },
  ]);
  expect(saved(workspace, { ...RULE, name: 'z-no-push', commands: ['git push*'], fix: 'Ask first.' })).toHaveLength(2);
  expect(
    saved(workspace, { action: 'EDIT', name: RULE.name, reason: 'Enough', guard: false })[0].guard,
  ).toBeUndefined();
});

test.for([
  [{ errors: ['rejected'] }, 'no `errors`'],
  [{ commands: undefined }, 'needs: commands or paths'],
  [{ paths: ['**'] }, 'too broad'],
])('a guard with %j is refused with its cause', async ([fields, cause]) => {
  const { workspace } = await gateBox();
  expect(() => proposeForAgent(workspace, { ...RULE, ...fields })).toThrow(cause);
});

test.for([
  [false, 'saved'],
  [true, 'queued'],
])('under `capture: auto` a proven fix with guard: %s is %s', async ([guard, outcome]) => {
  const box = await gateBox();
  const workspace = { ...box.workspace, config: { ...box.workspace.config, capture: 'auto' } };
  const request = { ...RULE, guard, commands: ['jest*'], unless: [], fix: 'Run `npm test`.', evidence: 'It passed.' };
  expect(submitDraft(workspace, changesForRequest(workspace, request, true)).outcome).toBe(outcome);
});
