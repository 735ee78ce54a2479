import { spawn } from 'node:child_process';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { readErrorLog } from '../../store/error-log.ts';
import { failure, success } from '../support/claude-payloads.ts';
import { bin, sandbox } from '../support/sandbox.ts';
import { startService } from '../support/service.ts';

/** Feeds each hook at once. execa would wait until all have been started, which can outlast a hook's patience. */
const commands = (box) => ({
  hook(payload) {
    const { stdin, stdout } = spawn(process.execPath, [bin, 'hook', 'claude'], { cwd: box.project, env: box.env });
    stdin.end(JSON.stringify({ session_id: 'session-1', cwd: box.project, ...payload }));
    return text(stdout);
  },
});

test.for([
  ['through the relay', 1, (command) => [command]],
  ['relayed and direct', 2, (command, [one, other]) => [command, one, command, other]],
])('64 parallel hooks, %s, are all recorded, with the one note that is due', async ([, serviceCount, choose]) => {
  const box = sandbox();
  box.configure({ window: { maxCalls: 100 } });
  const services = await Promise.all(Array.from({ length: serviceCount }, () => startService(box)));
  const transports = choose(commands(box), services);
  const payloads = Array.from({ length: 64 }, (_, index) =>
    index % 27 === 0 ? failure('./check', 'error: no schema') : success(`cat file-${index}`),
  );
  const replies = await Promise.all(
    payloads.map((payload, index) => transports[index % transports.length].hook(payload)),
  );
  expect(readErrorLog(box.home)).toEqual([]);
  expect((await box.json(['status'])).attempts).toBe(64);
  expect(replies.filter(Boolean)).toHaveLength(1);
});
