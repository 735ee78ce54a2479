import { execaSync } from 'execa';
import { describe, expect, test } from 'vitest';
import { MAX_LINE_BYTES } from '../../../agents/transcripts/lines.ts';
import { nothingSkipped, openTranscript } from '../../../agents/transcripts/read.ts';
import { Seen } from '../../../agents/transcripts/seen.ts';
import { claudeRows } from '../../../scripts/sample/claude.ts';
import { edited, failed, jsonLines, ran } from '../../../scripts/sample/session.ts';
import { sandbox } from '../../support/sandbox.ts';
import { FORMATS, readAll, readRows, START, session } from '../../support/transcripts.ts';

const STEPS = [failed('make "naïve" 🚀', 'make: no rule', 2), edited('Makefile', 'a:', 'b:'), ran('make', 'done')];
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');

describe.each(Object.entries(FORMATS))('%s', (name, rowsOf) => {
  const one = session(STEPS);
  const text = jsonLines(rowsOf(one));

  test('a call can be read again from where it ended, without the rest of the file', async () => {
    const long = session(Array.from({ length: 300 }, (_, at) => ran(`make é${at}`, 'x'.repeat(2000))));
    const file = sandbox().write('long.jsonl', jsonLines(rowsOf(long)));
    const { end } = [...(await openTranscript(file)).entries].find(({ call }) => call?.command === 'make é200');
    const { calls } = await readAll(file, { end, tailBytes: 16_000 });
    expect(calls.at(-1).call.command).toBe('make é200');
    expect(calls.length).toBeLessThan(8);
  });

  test('gives the prompt and each call with its result, once', async () => {
    const { agent, entries, skipped } = await readAll(sandbox().write('any name.txt', text));
    expect(agent).toBe(name === 'Claude Code' ? 'claude' : 'codex');
    expect(skipped).toEqual(nothingSkipped());
    expect(entries).toMatchObject([
      { type: 'prompt', text: 'Fix the build', session: one.id, cwd: '/work/shop', at: START },
      {
        call: { kind: 'shell', tool: 'Bash', command: 'make "naïve" 🚀', cwd: '/work/shop' },
        result: { status: 'failed', exitCode: 2, output: 'make: no rule' },
        at: START + 9000,
      },
      { call: { kind: 'edit', edits: [{ path: expect.stringMatching(/Makefile$/) }] }, result: { status: 'ok' } },
      { call: { command: 'make' }, result: { status: 'ok', output: 'done' } },
    ]);
  });

  test('reads the same however the file was saved', async () => {
    const box = sandbox();
    const clean = await readAll(box.write('clean.jsonl', text));
    const copies = [
      `\uFEFF${text}`,
      text.replaceAll('\n', '\r\n'),
      `\n${text.replaceAll('\n', '\n \n')}`,
      text.trimEnd(),
      utf16(text.replaceAll('\n', '\r\n')),
      utf16(text).swap16(),
    ];
    for (const copy of copies) expect(await readAll(box.write('copy.jsonl', copy))).toEqual(clean);
  });

  test('a tail holds the last calls, still under their session and folder', async () => {
    const many = session(Array.from({ length: 50 }, (_, index) => ran(`echo ${index}`)));
    const { calls, skipped } = await readRows(sandbox(), rowsOf(many), { tailBytes: 6000 });
    expect(calls.length).toBeLessThan(15);
    expect(calls.at(-1)).toMatchObject({ session: many.id, cwd: '/work/shop', call: { command: 'echo 49' } });
    expect(skipped.brokenLines).toBe(0);
  });
});

test('goes on past what it cannot read, and counts it', async () => {
  const [prompt, ...rest] = claudeRows(session(STEPS)).map((row) => JSON.stringify(row));
  const huge = JSON.stringify({ type: 'progress', data: 'x'.repeat(MAX_LINE_BYTES) });
  const lines = ['not json', prompt, '{"type":"novelty"}', huge, '[1]', ...rest.slice(0, -1), rest.at(-1).slice(0, 90)];
  const { calls, skipped } = await readAll(sandbox().write('cut.jsonl', lines.join('\n')));
  expect(calls).toHaveLength(2);
  expect(skipped).toEqual({ brokenLines: 3, oversizedLines: 1, unknownRows: 1, unfinishedCalls: 1, repeatedCalls: 0 });
});

test('a line of several megabytes is read whole, whatever falls on the edge of a chunk', async () => {
  const output = 'é🚀x'.repeat(400_000);
  const text = jsonLines(claudeRows(session([ran('cat log', output)])));
  const box = sandbox();
  for (const content of [text, utf16(text)]) {
    const { calls } = await readAll(box.write('long.jsonl', content));
    expect(calls[0].result.output === output).toBe(true);
  }
});

test('rows that a file repeats give their calls once, but a reused short id is a new call', async () => {
  const rows = claudeRows(session(STEPS));
  const box = sandbox();
  expect(await readRows(box, [...rows, ...rows])).toMatchObject({
    calls: { length: 3 },
    skipped: { repeatedCalls: 3 },
  });
  const counting = jsonLines(rows).replace(/toolu_[\w-]+/g, 'call_0');
  expect((await readAll(box.write('local.jsonl', counting))).calls).toHaveLength(3);
});

test('calls that never end are given up, oldest first', async () => {
  const rows = claudeRows(session(Array.from({ length: 600 }, (_, index) => ran(`echo ${index}`))));
  const inOrder = ['assistant', 'user'].flatMap((type) => rows.filter((row) => row.type === type));
  const { calls, skipped } = await readRows(sandbox(), inOrder);
  expect(calls).toHaveLength(512);
  expect(calls[0].call.command).toBe('echo 88');
  expect(skipped.unfinishedCalls).toBe(88);
});

test('other JSON lines are no transcript', async () => {
  const rows = [
    { display: 'fix it', sessionId: 'a' },
    { type: 'user', name: 'Ada' },
    { session_id: 'a', hook_event_name: 'Stop' },
  ];
  expect((await readRows(sandbox(), rows)).agent).toBeUndefined();
});

test.skipIf(process.platform === 'win32')('a pipe is refused, not waited for', async () => {
  const pipe = `${sandbox().root}/pipe.jsonl`;
  execaSync('mkfifo', [pipe]);
  await expect(openTranscript(pipe)).rejects.toThrow('is not a regular file');
});

test('the set of seen keys holds the latest and forgets the oldest', () => {
  const seen = new Seen(1024);
  const keys = Array.from({ length: 5000 }, (_, index) => `toolu_${index}`);
  expect(keys.every((key) => seen.add(key))).toBe(true);
  expect(keys.slice(-1024).some((key) => seen.add(key))).toBe(false);
  expect(seen.add(keys[0])).toBe(true);
});
