import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hasTranscript } from '../../../agents/transcripts/location.ts';
import { nothingSkipped, openTranscript } from '../../../agents/transcripts/read.ts';
import { repository, sandbox } from '../../support/sandbox.ts';
import { readAll, readRows } from '../../support/transcripts.ts';

const user = (text) => ({ type: 'message', id: null, role: 'user', content: [{ type: 'input_text', text }] });

test.for(['<cwd>/work/shop</cwd>', 'Current working directory: /work/shop'])(
  'a rollout without the wrapper is read, with its folder from %j',
  async (folder) => {
    const { agent, entries, skipped } = await readRows(sandbox(), [
      { id: 'old', timestamp: '2025-09-01T10:00:00.000Z', instructions: null },
      { record_type: 'state' },
      user(`<environment_context>\n${folder}\n</environment_context>`),
      user('Fix the build'),
      { type: 'reasoning', id: 'rs_1', summary: [] },
      { type: 'function_call', name: 'shell', arguments: '{"command":["bash","-lc","make"]}', call_id: 'call_1' },
      { type: 'function_call_output', call_id: 'call_1', output: '{"output":"no rule","metadata":{"exit_code":2}}' },
      { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'It fails.' }] },
    ]);
    expect([agent, skipped]).toEqual(['codex', nothingSkipped()]);
    expect(entries).toMatchObject([
      { type: 'prompt', text: 'Fix the build', session: 'old', at: Date.parse('2025-09-01T10:00:00Z') },
      { call: { command: 'make', cwd: '/work/shop' }, result: { status: 'failed', exitCode: 2, output: 'no rule' } },
    ]);
  },
);

// A made-up rollout of 400 calls, `echo 0` to `echo 399`, in several blocks.
const compressed = readFileSync(join(repository, 'test/fixtures/rollout.jsonl.zst'));

test('a compressed rollout is read, also from where it was before Codex compressed it', async () => {
  const file = sandbox().write('rollout.jsonl.zst', compressed);
  const { calls, skipped } = await readAll(file);
  expect(calls.map(({ call }) => call.command)).toEqual(Array.from({ length: 400 }, (_, at) => `echo ${at}`));
  expect(skipped).toEqual(nothingSkipped());
  const noted = file.replace('.zst', '');
  expect(hasTranscript(noted)).toBe(true);
  const { end } = [...(await openTranscript(file)).entries].find(({ call }) => call?.command === 'echo 9');
  expect((await readAll(noted, { tailBytes: 2000, end })).calls.at(-1)).toEqual(calls[9]);
});

test('one that is cut or garbled is never skipped in silence', async () => {
  const box = sandbox();
  const save = (name, bytes) => box.write(join(box.userHome, `.codex/sessions/${name}.jsonl.zst`), bytes);
  save('cut', compressed.subarray(0, -200));
  const garbled = save('garbled', compressed.subarray(0, 40));
  save('other', 'not compressed');
  const { calls, skipped } = await box.json(['scan']);
  expect(calls).toBeGreaterThan(100);
  expect(skipped).toMatchObject({ brokenLines: 1, unreadableFiles: 1, otherFiles: 1 });
  expect(await box.run(['scan', garbled])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('cannot be decompressed'),
  });
});
