import { expect, test } from 'vitest';
import { before, edit, failure, prompt, refusalOf } from '../support/claude-payloads.ts';
import { attemptsOf, inProcess } from '../support/in-process.ts';
import { sandbox } from '../support/sandbox.ts';

const COMMAND = 'make integration';
const fails = () => failure(COMMAND, "make: *** No rule to make target 'integration'.  Stop.", 2);

async function reminded(config = { mode: 'block' }) {
  const box = sandbox();
  box.configure(config);
  const hook = inProcess(box);
  await hook(fails());
  await hook(fails());
  return { box, hook };
}

test('by default nothing is refused', async () => {
  const { hook } = await reminded({});
  expect(await hook(before(COMMAND))).toBeUndefined();
});

test('a command that was started and is still running lifts the block', async () => {
  const { hook } = await reminded();
  await hook(before('npm run dev'));
  expect(await hook(before(COMMAND))).toBeUndefined();
});

test('an unchanged retry after a reminder is refused with the reason', async () => {
  const { hook } = await reminded();
  const reply = await hook(before(COMMAND));
  expect(reply.hookSpecificOutput.permissionDecision).toBe('deny');
  expect(refusalOf(reply)).toMatch(/^\[unloop\] Refused/);
  expect(await hook(before('make help'))).toBeUndefined();
});

test('a retry before any reminder is let through', async () => {
  const box = sandbox();
  box.configure({ mode: 'block' });
  await inProcess(box)(fails());
  expect(await inProcess(box)(before(COMMAND))).toBeUndefined();
});

test.each([
  ['an edit', edit('Makefile', 'a', 'b')],
  ['a message from the user', prompt('I started the database, try again')],
])('%s lifts the block', async (_, payload) => {
  const { hook } = await reminded();
  await hook(payload);
  expect(await hook(before(COMMAND))).toBeUndefined();
});

test("the user's message lifts a subagent's block too", async () => {
  const box = sandbox();
  box.configure({ mode: 'block' });
  const hook = inProcess(box);
  for (const payload of [fails(), fails()]) await hook({ ...payload, agent_id: 'helper' }, 1000);
  expect(refusalOf(await hook({ ...before(COMMAND), agent_id: 'helper' }, 2000))).toBeDefined();
  await hook(prompt('it is up now'), 3000);
  expect(await hook({ ...before(COMMAND), agent_id: 'helper' }, 4000)).toBeUndefined();
});

test('a task notification does not lift it', async () => {
  const { hook } = await reminded();
  await hook(prompt('<task-notification>done</task-notification>'));
  expect(refusalOf(await hook(before(COMMAND)))).toBeDefined();
});

test('an agent that insists is never trapped', async () => {
  const { hook } = await reminded();
  const refused = [];
  for (let count = 0; count < 3; count++) refused.push(Boolean(await hook(before(COMMAND))));
  expect(refused).toEqual([true, true, false]);
});

test('a muted command is not refused', async () => {
  const { box, hook } = await reminded();
  await box.run(['mute', '--command', 'make *']);
  expect(await hook(before(COMMAND))).toBeUndefined();
});

const inClaude = (box, entry) =>
  inProcess({ ...box, host: { ...box.host, env: { ...box.env, CLAUDE_CODE_ENTRYPOINT: entry } } });
async function decisions(hook, count) {
  const all = [];
  while (all.length < count) all.push((await hook(before(COMMAND)))?.hookSpecificOutput.permissionDecision ?? 'run');
  return all;
}

test('in a terminal the user is asked once the refusals are used up, and a call they decline never slips through', async () => {
  const hook = inClaude((await reminded()).box, 'cli');
  expect(await decisions(hook, 4)).toEqual(['deny', 'deny', 'ask', 'ask']);
  expect(refusalOf(await hook(before(COMMAND)))).toMatch(/^unloop: .*Run it once more\?$/);
  await hook(prompt('The database is up'));
  expect(await decisions(hook, 1)).toEqual(['run']);
});

test('a call that the user allows is recorded like any other', async () => {
  const { box } = await reminded();
  const hook = inClaude(box, 'cli');
  await decisions(hook, 2);
  const asked = before(COMMAND);
  await hook(asked);
  await hook({ ...fails(), tool_use_id: asked.tool_use_id });
  expect(attemptsOf(box)).toHaveLength(3);
});

test('a headless run is asked nothing', async () => {
  expect(await decisions(inClaude((await reminded()).box, 'sdk-cli'), 3)).toEqual(['deny', 'deny', 'run']);
});

test('Codex, started from a terminal Claude Code, is asked nothing', async () => {
  const { box } = await reminded();
  const host = { ...box.host, env: { ...box.env, CLAUDE_CODE_ENTRYPOINT: 'cli' } };
  expect(await decisions(inProcess({ ...box, host }, 'codex'), 3)).toEqual(['deny', 'deny', 'run']);
});
