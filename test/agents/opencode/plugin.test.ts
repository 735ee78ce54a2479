import { describe, expect, test } from 'vitest';
import { createPlugin } from '../../../agents/opencode/plugin.ts';
import { bin, sandbox } from '../../support/sandbox.ts';

const node = (code) => [process.execPath, '-e', code];
const answering = (reply) => node(`process.stdin.resume(); console.log(${JSON.stringify(JSON.stringify(reply))})`);
const command = (callID) => ({ tool: 'bash', sessionID: 's', callID, args: { command: 'make' } });
const failedOutput = () => ({ output: 'Error: no', metadata: { exit: 2 } });
const failedPart = (id, end = Date.now()) => ({
  id,
  sessionID: 's',
  callID: id,
  tool: 'edit',
  state: {
    status: 'error',
    input: { filePath: 'a', oldString: 'x', newString: 'y' },
    error: 'No match',
    time: { end },
  },
});

function realPlugin() {
  const { project, home } = sandbox();
  const toasts = [];
  const client = { tui: { showToast: async ({ body }) => toasts.push(body.message) } };
  const hook = ['env', `UNLOOP_HOME=${home}`, process.execPath, bin, 'hook', 'opencode'];
  return { toasts, hooks: createPlugin({ directory: project, client }, hook) };
}

test('a note is added to the output, and the user gets a toast', async () => {
  const { hooks, toasts } = realPlugin();
  const outputs = [failedOutput(), failedOutput()];
  for (const [index, output] of outputs.entries()) await hooks['tool.execute.after'](command(`${index}`), output);
  expect(outputs.map(({ output }) => output)).toEqual([
    'Error: no',
    expect.stringMatching(/^Error: no\n\n\[unloop\] /),
  ]);
  expect(toasts).toEqual([expect.stringMatching(/^unloop: /)]);
});

test("a failed edit's note is in every later request, once, and an earlier run's failures get none", async () => {
  const hooks = createPlugin({}, answering({ additionalContext: 'note' }));
  const parts = [failedPart('old', 1), failedPart('new')];
  await hooks.event({ event: { type: 'message.part.updated', properties: { sessionID: 's', part: parts[1] } } });
  const fresh = structuredClone(parts);
  for (const each of [parts, parts, fresh]) {
    await hooks['experimental.chat.messages.transform']({}, { messages: [{ parts: each }] });
    expect(each.map(({ state }) => state.error)).toEqual(['No match', 'No match\n\nnote']);
  }
});

test("an MCP tool's note is one more content block", async () => {
  const output = { content: [] };
  await createPlugin({}, answering({ additionalContext: 'note' }))['tool.execute.after'](command('1'), output);
  expect(output.content).toEqual([{ type: 'text', text: 'note' }]);
});

describe('the plugin never throws, and leaves the output alone', () => {
  test.for([
    ['Node is gone', ['/no/such/node']],
    ['there is no command', []],
    ['the runtime is gone', [process.execPath, '/no/such/unloop.cjs']],
    ['the hook prints rubbish', node('console.log("{oops")')],
    ['the reply has the wrong types', answering({ additionalContext: 7, systemMessage: {} })],
    ['the toast fails', answering({ systemMessage: 'unloop: hello' })],
    ['the hook hangs', node('setInterval(() => {}, 1000)')],
  ])('when %s', async ([, hook]) => {
    const output = { ...failedOutput(), padding: 'x'.repeat(1e6) };
    await createPlugin({}, hook, 500)['tool.execute.after'](command('1'), output);
    expect(output.output).toBe('Error: no');
  });

  test('when OpenCode passes something unexpected', async () => {
    const circular = { sessionID: 's' };
    circular.self = circular;
    const frozen = Object.freeze({ output: 'text', parts: 7, messages: [null], system: null });
    for (const hook of Object.values(createPlugin(undefined, answering({ additionalContext: 'note' })))) {
      for (const value of [undefined, null, {}, circular, frozen])
        await expect(hook(value, value)).resolves.toBeUndefined();
    }
  });
});
