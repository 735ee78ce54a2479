import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { server, setup } from '../../../agents/opencode/plugin/index.ts';
import { readErrorLog } from '../../../store/error-log.ts';
import { isRunning } from '../../../store/process.ts';
import { bin, sandbox } from '../../support/sandbox.ts';

const node = (code) => [process.execPath, '-e', code];
const answering = (reply) =>
  node(`require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
    const content = [{ type: 'text', text: ${JSON.stringify(JSON.stringify(reply))} }];
    console.log(JSON.stringify({ id: JSON.parse(line).id, result: { content } }));
  })`);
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

function version1(options, context = {}) {
  const hooks = server(context, options);
  onTestFinished(hooks.dispose);
  return hooks;
}

async function version2(options, session = {}, directory = '/') {
  const hooks = {};
  const servers = new Map();
  const domain = { hook: async (name, hook) => Object.assign(hooks, { [name]: hook }), get: async () => ({}) };
  const mcp = { transform: async (edit) => edit(servers) };
  onTestFinished(
    await setup({ location: { directory }, tool: domain, session: { ...domain, ...session }, mcp }, options),
  );
  return { ...hooks, servers };
}

/** With the real service, whose every start adds its pid to a file. */
function realPlugin(limitMs = 60_000) {
  const box = sandbox();
  const toasts = [];
  const client = { tui: { showToast: async ({ body }) => toasts.push(body.message) } };
  const log = join(box.root, 'pids');
  const service = ['env', '-i', `HOME=${box.userHome}`, process.execPath, bin, 'serve'];
  const logged = ['sh', '-c', 'echo $$ >> "$0"; exec "$@"', log, ...service];
  const hooks = version1({ command: logged, limitMs }, { directory: box.project, client });
  const fail = async (id) => {
    const output = failedOutput();
    await hooks['tool.execute.after'](command(id), output);
    return output.output;
  };
  return { box, toasts, hooks, fail, pids: () => readFileSync(log, 'utf8').trim().split('\n').map(Number) };
}

test('one service answers every event and ends with the plugin; a note is added to the output, with a toast', async () => {
  const { hooks, toasts, fail, pids } = realPlugin();
  expect([await fail('1'), await fail('2')]).toEqual(['Error: no', expect.stringMatching(/^Error: no\n\n\[unloop\] /)]);
  expect(toasts).toEqual([expect.stringMatching(/^unloop: /)]);
  expect(pids().map(isRunning)).toEqual([true]);
  await hooks.dispose();
  expect(pids().map(isRunning)).toEqual([false]);
});

test.for(['SIGKILL', 'SIGSTOP'])('a service that gets %s is replaced, and no call is lost', async (signal) => {
  const { box, fail, pids } = realPlugin(5000);
  await fail('1');
  process.kill(pids().at(-1), signal);
  expect(await fail('2')).toContain('[unloop]');
  expect((await box.json(['status'])).attempts).toBe(2);
  expect(pids().filter(isRunning)).toHaveLength(1);
});

test('a service that is slow over one event is not waited for, and not ended', async () => {
  const slowAtFirst = node(`require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
    const { id } = JSON.parse(line);
    const content = [{ type: 'text', text: JSON.stringify({ additionalContext: 'request ' + id }) }];
    if (id > 1) console.log(JSON.stringify({ id, result: { content } }));
  })`);
  const hooks = version1({ command: slowAtFirst, limitMs: 3000 });
  const outputs = [failedOutput(), failedOutput()];
  for (const output of outputs) await hooks['tool.execute.after'](command('1'), output);
  expect(outputs.map(({ output }) => output)).toEqual(['Error: no', 'Error: no\n\nrequest 3']);
});

describe('a fix is learnt and given as a hint with no `opencode` to start', () => {
  const RUNS = [
    ['./build.sh', 'Error: no widget home is set', 3],
    ['WIDGET_HOME=vendor ./build.sh', 'built', 0],
  ].map(([command, output, exit], at) => ({
    ...{ type: 'tool', tool: 'bash', callID: `call_${at}` },
    state: { status: 'completed', input: { command }, output, metadata: { exit } },
  }));
  const serviceIn = ({ userHome }) => ({
    command: ['env', '-i', `HOME=${userHome}`, `PATH=${userHome}`, process.execPath, bin, 'serve'],
    limitMs: 60_000,
  });

  test('in version 1, which ends without waiting for the pause', async () => {
    const box = sandbox();
    const session = {
      get: async ({ path }) => ({ data: { ...path, directory: box.project } }),
      messages: async () => ({ data: [{ info: { role: 'assistant' }, parts: RUNS }] }),
    };
    const start = () => version1(serviceIn(box), { directory: box.project, client: { session } });
    const run = async (hooks, sessionID, { callID, state }) => {
      const output = { ...state };
      await hooks['tool.execute.after']({ tool: 'bash', sessionID, callID, args: state.input }, output);
      return output.output;
    };
    const first = start();
    for (const part of RUNS) await run(first, 'ses_1', part);
    void first.event({ event: { type: 'session.idle', properties: { sessionID: 'ses_1' } } });
    await first.dispose();
    expect(await run(start(), 'ses_2', RUNS[0])).toContain('WIDGET_HOME=vendor');
  });

  test.for([
    ['in version 2', [], true],
    ['but not from what is left of a compacted session', [{ type: 'compaction' }], false],
    ['nor from a session too large to pass on', [{ type: 'system', text: 'x'.repeat(17e6) }], false],
  ])('%s', async ([, earlier, isHinted]) => {
    const box = sandbox();
    const session = {
      get: async ({ sessionID }) => ({ id: sessionID, location: { directory: box.project } }),
      context: async () => [...earlier, { type: 'assistant', content: RUNS }],
    };
    const hooks = await version2(serviceIn(box), session, box.project);
    const run = async (sessionID, { callID: id, state: { input, output, metadata } }) => {
      const event = { sessionID, id, tool: 'shell', input, status: 'completed', result: { content: output, metadata } };
      await hooks['execute.after'](event);
      return JSON.stringify(event.result);
    };
    for (const part of RUNS) await run('ses_1', part);
    await hooks['experimental.idle']({ sessionID: 'ses_1' });
    expect((await run('ses_2', RUNS[0])).includes('WIDGET_HOME=vendor')).toBe(isHinted);
    expect(readErrorLog(box.home)).toEqual([]);
  });
});

test('a refusal is thrown, in both versions', async () => {
  const options = { command: answering({ refusal: '[unloop] No.' }) };
  await expect(version1(options)['tool.execute.before'](command('1'), { args: {} })).rejects.toThrow('[unloop] No.');
  await expect((await version2(options))['execute.before']({ sessionID: 's' })).rejects.toThrow('[unloop] No.');
});

test("the service is offered to the model, unless it was declined or the user's config names it", async () => {
  const listed = async (offersTools, mcp) => {
    const config = { mcp };
    await version1({ command: ['serve'], offersTools }).config(config);
    return config.mcp?.unloop;
  };
  expect(await listed(true)).toEqual({ type: 'local', command: ['serve'] });
  expect(await listed(true, { unloop: { enabled: false } })).toEqual({ enabled: false });
  expect(await listed(false)).toBeUndefined();
  expect((await version2({ command: ['serve'], offersTools: true })).servers.get('unloop').command).toEqual(['serve']);
  expect((await version2({ command: ['serve'], offersTools: false })).servers.size).toBe(0);
});

test("a failed edit's note is in every later request, once, and an earlier run's failures get none", async () => {
  const hooks = version1({ command: answering({ additionalContext: 'note' }) });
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
  await version1({ command: answering({ additionalContext: 'note' }) })['tool.execute.after'](command('1'), output);
  expect(output.content).toEqual([{ type: 'text', text: 'note' }]);
});

describe('version 2', () => {
  const note = { type: 'text', text: 'note' };
  const noting = () => version2({ command: answering({ additionalContext: 'note' }) });

  test("a prompt's note goes into the request, and the user's words stay as they are", async () => {
    const hooks = await noting();
    const prompt = { text: 'Go' };
    await hooks.prompt({ sessionID: 's', messageID: 'b', prompt });
    const request = { sessionID: 's', system: [], messages: ['a', 'b'].map((id) => ({ id, content: [] })) };
    await hooks.context(request);
    expect(request).toMatchObject({ system: [note], messages: [{ content: [] }, { content: [note] }] });
    expect(prompt).toEqual({ text: 'Go' });
  });

  test.for([
    [{ content: 'done' }, 'done'],
    [{ output: { count: 1 } }, '{"count":1}'],
  ])('a note does not take the place of the result %j', async ([result, text]) => {
    const event = { sessionID: 's', status: 'completed', result };
    await (await noting())['execute.after'](event);
    expect(event.result.content).toEqual([{ type: 'text', text }, note]);
  });
});

describe('the plugin throws nothing else, and leaves the output alone', () => {
  test.for([
    ['Node is gone', ['/no/such/node']],
    ['there is no command', []],
    ['the runtime is gone', [process.execPath, '/no/such/unloop.cjs']],
    ['the service prints rubbish', node('console.log("{oops")')],
    ['the reply has the wrong types', answering({ additionalContext: 7, systemMessage: {}, refusal: true })],
    ['the toast fails', answering({ systemMessage: 'unloop: hello' })],
    ['the service hangs', node('setInterval(() => {}, 1000)')],
  ])('when %s', async ([, service]) => {
    const output = { ...failedOutput(), padding: 'x'.repeat(1e6) };
    const hooks = version1({ command: service, limitMs: 500 });
    await hooks['tool.execute.before'](command('1'), { args: {} });
    await hooks['tool.execute.after'](command('1'), output);
    expect(output.output).toBe('Error: no');
  });

  test('when OpenCode passes something unexpected', async () => {
    const circular = { sessionID: 's' };
    circular.self = circular;
    const frozen = Object.freeze({ output: 'text', parts: 7, messages: [null], system: null });
    const options = { command: answering({ additionalContext: 'note' }), offersTools: true };
    const { servers: _, ...second } = await version2(options);
    for (const hook of [version1(options), second].flatMap(Object.values)) {
      for (const value of [undefined, null, {}, circular, frozen])
        await expect(hook(value, value)).resolves.toBeUndefined();
    }
  });
});
