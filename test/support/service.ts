import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { bin } from './sandbox.ts';

/** A real `unloop serve`, spoken to line by line so that a test can also send what no client would. */
export async function startService(box, { program = bin, cwd = box.project, env = {} } = {}) {
  const child = spawn(process.execPath, [program, 'serve'], { cwd, env: { ...box.env, ...env } });
  const exited = once(child, 'exit');
  onTestFinished(async () => {
    child.kill();
    child.kill('SIGCONT');
    await exited;
  });
  const waiting = new Map();
  createInterface({ input: child.stdout }).on('line', (line) => {
    const message = JSON.parse(line);
    waiting.get(message.id)?.(message);
  });
  let lastId = 0;
  const request = (method, params) =>
    new Promise((resolve) => {
      waiting.set(++lastId, resolve);
      child.stdin.write(`${JSON.stringify({ method, params, jsonrpc: '2.0', id: lastId })}\n`);
    });
  const call = async (name, values) => (await request('tools/call', { name, arguments: values })).result;

  const discovery = await request('server/discover', {});
  const greeting = await request('initialize', {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'test', version: '1' },
  });
  return {
    child,
    exited,
    discovery,
    greeting,
    request,
    call,
    /** As Claude Code sends it: every value a string. */
    async hook(payload) {
      const fields = Object.entries({
        agent: 'claude',
        session_id: 'session-1',
        cwd: box.project,
        agent_id: '',
        ...payload,
      });
      const values = fields.map(([key, value]) => [key, typeof value === 'string' ? value : JSON.stringify(value)]);
      const text = (await call('hook', Object.fromEntries(values))).content[0]?.text;
      return text ? JSON.parse(text) : undefined;
    },
  };
}
