import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { subagentFiles } from '../../../agents/transcripts/find.ts';
import { nothingSkipped, openTranscript } from '../../../agents/transcripts/read.ts';
import { repository, sandbox } from '../../support/sandbox.ts';
import { readAll } from '../../support/transcripts.ts';

const FOLDER = join(repository, 'test/fixtures/transcripts');
const PROJECT = '/home/user/project';
const GEMINI_SESSION = 'b75e3317-c028-4adf-86cf-a243d092b4ba';
const FILES = {
  gemini: 'gemini/project/chats/session-2026-12-25T20-24-b75e3317.jsonl',
  copilot: 'copilot/1a0fbdab-5981-4404-ba56-a101c8c22e22/events.jsonl',
  cline: 'cline/1798230291532_n31c8/1798230291532_n31c8.messages.json',
  'opencode 1': 'opencode/ses_version1.json',
  'opencode 2': 'opencode/ses_version2.json',
};
const fileOf = (name) => join(FOLDER, FILES[name]);
const textOf = (name) => readFileSync(fileOf(name), 'utf8');
const told = ({ calls }) => calls.map(({ call, result, at }) => ({ call, result, at }));
const withCommand = ({ calls }, start) => calls.filter(({ call }) => call.command?.startsWith(start));

describe.for(Object.keys(FILES))('%s', (name) => {
  const isDocument = FILES[name].endsWith('.json');

  test('gives the prompt, and each call once with its result and without the notes of hooks', async () => {
    const { agent, entries, calls, skipped } = await readAll(fileOf(name));
    expect([agent, skipped]).toEqual([name.split(' ')[0], nothingSkipped()]);
    expect(entries.slice(0, 7)).toMatchObject([
      { type: 'prompt', text: expect.stringMatching(/^"?Paint it blue\."?$/), cwd: PROJECT },
      { call: { kind: 'read' }, result: { status: 'ok' } },
      {
        call: { command: 'echo broken; exit 3', cwd: PROJECT },
        result: { status: 'failed', exitCode: 3, output: expect.stringMatching(/^broken\n?$/) },
      },
      { call: { edits: [{ before: 'green', after: 'blue' }] }, result: { status: 'failed' } },
      { call: { edits: [{ before: 'red', after: 'blue' }] }, result: { status: 'ok' } },
      { call: { command: 'echo one' }, result: { status: 'ok', output: expect.stringMatching(/^one\n?$/) } },
      { call: { command: 'echo two' }, result: { status: 'ok', output: expect.stringMatching(/^two\n?$/) } },
    ]);
    expect(JSON.stringify(entries)).not.toMatch(/\[unloop\]|\[SYSTEM\]|_context>/);
    expect(calls.every(({ startedAt, at }) => startedAt > 0 && at >= startedAt)).toBe(true);
  });

  test('a copy reads the same, however it was saved', async () => {
    const box = sandbox();
    const text = textOf(name);
    const copies = [`\uFEFF${text}`, text.replaceAll('\n', '\r\n \r\n'), Buffer.from(`\uFEFF${text}`, 'utf16le')];
    if (isDocument) copies.push(JSON.stringify(JSON.parse(text)));
    const clean = told(await readAll(fileOf(name)));
    for (const copy of copies) expect(told(await readAll(box.write('copy.txt', copy)))).toEqual(clean);
  });

  test('cut at any byte, it gives the first of its calls', async () => {
    const box = sandbox();
    const text = textOf(name).trimEnd();
    const whole = (await readAll(fileOf(name))).calls.map(({ call, result }) => [call.id, result.job ?? result]);
    const cutAt = (length) => readAll(box.write('cut.json', text.slice(0, length)));
    const property = fc.asyncProperty(fc.nat(text.length), async (length) => {
      const { calls } = await cutAt(length);
      expect(calls.map(({ call, result }) => [call.id, result.job ?? result])).toEqual(whole.slice(0, calls.length));
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
    const nearlyWhole = await cutAt(text.length - 30);
    expect(nearlyWhole.calls.length).toBeGreaterThanOrEqual(whole.length - 1);
    expect(nearlyWhole.skipped.brokenLines).toBe(1);
  });

  test('an unknown row and one that is no object are counted, and cost no call', async () => {
    const odd = [{ type: 'novelty' }, {}, null];
    const lines = textOf(name).split('\n');
    const session = isDocument && JSON.parse(textOf(name));
    const text = session
      ? JSON.stringify({ ...session, messages: session.messages.toSpliced(2, 0, ...odd) }, null, 2)
      : lines.toSpliced(2, 0, ...odd.map((row) => JSON.stringify(row))).join('\n');
    const read = await readAll(sandbox().write('odd.json', text));
    expect(told(read)).toEqual(told(await readAll(fileOf(name))));
    expect(read.skipped).toEqual({ ...nothingSkipped(), unknownRows: 2, brokenLines: 1 });
  });

  test('a call can be read again from its end', async () => {
    const read = async (options) => [...(await openTranscript(fileOf(name), options)).entries];
    const entry = (await read()).find(({ call }) => call?.command === 'echo two');
    expect(await read({ tailBytes: 3000, end: entry.end })).toContainEqual(entry);
  });

  test('any value in any field gives calls that are whole', async () => {
    const box = sandbox();
    const rows = isDocument ? [textOf(name)] : textOf(name).trim().split('\n');
    const property = fc.asyncProperty(fc.nat(), fc.jsonValue({ maxDepth: 1 }), async (offset, value) => {
      let count = offset;
      const mutated = rows.map((row) => JSON.stringify(JSON.parse(row), (_, old) => (++count % 37 ? old : value)));
      for (const entry of (await readAll(box.write('fuzz.jsonl', mutated.join('\n')))).calls) {
        const texts = [entry.session, entry.cwd, entry.call.id, entry.call.tool, entry.result.output];
        expect(texts.every((text) => typeof text === 'string') && Number.isFinite(entry.at)).toBe(true);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

describe('Gemini', () => {
  test("a resumed session goes on in its file, and a subagent's calls belong to it", async () => {
    const { entries } = await readAll(fileOf('gemini'));
    expect(entries.slice(-2)).toMatchObject([{ text: 'Go on.' }, { call: { command: 'echo again' } }]);
    const [file] = await subagentFiles(fileOf('gemini'));
    expect((await readAll(file)).entries).toMatchObject([
      { session: GEMINI_SESSION, subagent: expect.any(String), cwd: PROJECT, result: { exitCode: 127 } },
    ]);
  });

  test('a shortened output still has its exit code', async () => {
    const [{ result }] = withCommand(await readAll(fileOf('gemini')), 'seq');
    expect(result).toMatchObject({ exitCode: 1, output: expect.stringMatching(/^1\n2\n/) });
  });

  test('older versions keep the messages in one object, or in a row that sets them', async () => {
    const [header, ...rows] = textOf('gemini').trim().split('\n').map(JSON.parse);
    const messages = [...new Map(rows.filter(({ id }) => id).map((row) => [row.id, row])).values()];
    const forms = [
      JSON.stringify({ ...header, messages }, null, 2),
      [header, ...rows.slice(0, 12), { $set: { messages } }].map((row) => JSON.stringify(row)).join('\n'),
    ];
    const expected = told(await readAll(fileOf('gemini')));
    for (const form of forms) {
      const read = await readAll(sandbox().write('session-1.json', form));
      expect([told(read), read.skipped]).toEqual([expected, nothingSkipped()]);
    }
  });

  test.for([
    ['Tool execution blocked: [unloop] Not that way.', { status: 'skipped', output: '' }],
    ['Tool execution denied by policy.', { status: 'skipped', output: '' }],
    ['Tool result blocked: No match.\n\n[unloop] Observed twice.', { status: 'failed', output: 'No match.' }],
  ])('the error %j', async ([error, result]) => {
    const text = textOf('gemini').replace(/"error":"Could not find[^"]*"/g, `"error":${JSON.stringify(error)}`);
    expect((await readAll(sandbox().write('error.jsonl', text))).calls[2].result).toEqual(result);
  });
});

describe('Copilot', () => {
  test('an exit code that comes with a later read settles the command that was started', async () => {
    const { calls, skipped } = await readAll(join(FOLDER, 'copilot/a599c639-6cf0-494e-8ebd-b8a4fe4c2a3a/events.jsonl'));
    expect(calls).toMatchObject([
      { call: { command: expect.stringMatching(/^echo begun/) }, result: { exitCode: 4, output: 'begun\nlate' } },
      { call: { tool: 'read_bash' }, result: { status: 'skipped' } },
      { call: { tool: 'read_bash' }, result: { status: 'skipped' } },
    ]);
    expect(skipped).toEqual(nothingSkipped());
  });

  test('a background command fails once, however often its end is read', async () => {
    const { calls } = await readAll(fileOf('copilot'));
    expect(calls.filter(({ result }) => result.exitCode === 5)).toMatchObject([
      { call: { command: 'sleep 1; echo bg; exit 5' }, result: { status: 'failed', output: 'bg' } },
    ]);
  });

  test("a subagent's call is its own, and its task is no prompt", async () => {
    const { entries } = await readAll(fileOf('copilot'));
    expect(entries.filter(({ subagent }) => subagent)).toMatchObject([{ call: { command: 'sheep' } }]);
  });
});

test("each command of a list of Cline's has its own result", async () => {
  expect((await readAll(fileOf('cline'))).calls.slice(-3, -1)).toMatchObject([
    { call: { command: 'echo a' }, result: { status: 'ok' } },
    { call: { command: 'exit 2' }, result: { exitCode: 2 } },
  ]);
});

test("a note that unloop's plugin added is not part of OpenCode's output", async () => {
  const text = textOf('opencode 1').replaceAll('"broken\\n"', '"broken\\n\\n\\n[unloop] Run make."');
  const [{ result }] = withCommand(await readAll(sandbox().write('noted.json', text)), 'echo broken');
  expect(result.output).toBe('broken\n');
});

test('scan finds them all in a folder, and leaves the files beside them alone', async () => {
  expect(await sandbox().json(['scan', FOLDER])).toMatchObject({
    transcripts: { gemini: 2, copilot: 2, cline: 1, opencode: 2 },
    sessions: 6,
    skipped: { ...nothingSkipped(), otherFiles: 0, unreadableFiles: 0 },
  });
});
