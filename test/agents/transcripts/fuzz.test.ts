import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonLines } from '../../../scripts/sample/session.ts';
import { missingGitIdentity, stubbornTest } from '../../../scripts/sample/stories.ts';
import { sandbox } from '../../support/sandbox.ts';
import { FORMATS, readAll, session } from '../../support/transcripts.ts';

const SEEDED = { seed: 20_260_601, numRuns: 300 };
const SAMPLE = session([...missingGitIdentity(), ...stubbornTest(2)], { id: 'a-session-of-the-fuzzer' });
const SAMPLES = Object.values(FORMATS).map((rowsOf) => rowsOf(SAMPLE));

/** The rows with some of their values, at any depth, replaced. */
const mutated = fc
  .tuple(
    fc.constantFrom(...SAMPLES),
    fc.array(fc.tuple(fc.nat(), fc.jsonValue({ maxDepth: 2 })), { maxLength: 30, size: 'max' }),
  )
  .map(([sample, changes]) => {
    const rows = structuredClone(sample);
    const slots = (holder) =>
      Object.entries(holder).flatMap(([key, value]) => [
        [holder, key],
        ...(value && typeof value === 'object' ? slots(value) : []),
      ]);
    const all = slots(rows);
    for (const [index, value] of changes) {
      const [holder, key] = all[index % all.length];
      holder[key] = value;
    }
    return rows;
  });

const areStrings = (...values) => values.every((value) => typeof value === 'string');

function isWellFormed({ type, session, cwd, at, startedAt, text, call, result }) {
  if (!areStrings(session, cwd) || !Number.isFinite(at)) return false;
  if (type !== 'call') return type === 'compaction' || areStrings(text);
  const subjects = call.kind === 'shell' ? [call.command] : (call.edits?.map(({ path }) => path) ?? []);
  return Number.isFinite(startedAt) && areStrings(call.id, call.tool, call.cwd, result.output, ...subjects);
}

test('any value in any field gives well-formed entries', async () => {
  const box = sandbox();
  const property = fc.asyncProperty(mutated, async (rows) => {
    const { entries } = await readAll(box.write('fuzz.jsonl', jsonLines(rows)));
    expect(entries.filter((entry) => !isWellFormed(entry))).toEqual([]);
  });
  await fc.assert(property, SEEDED);
});

test('a file cut at any byte gives the first of its calls', async () => {
  const box = sandbox();
  const property = fc.asyncProperty(fc.constantFrom(...SAMPLES), fc.nat(), async (rows, cut) => {
    const bytes = Buffer.from(jsonLines(rows));
    const whole = await readAll(box.write('fuzz.jsonl', bytes));
    const part = await readAll(box.write('fuzz.jsonl', bytes.subarray(0, cut % bytes.length)));
    expect(part.calls).toEqual(whole.calls.slice(0, part.calls.length));
    expect(part.skipped.brokenLines).toBeLessThanOrEqual(1);
  });
  await fc.assert(property, SEEDED);
});

test('any bytes between two lines cost no call', async () => {
  const box = sandbox();
  const property = fc.asyncProperty(fc.constantFrom(...SAMPLES), fc.nat(), fc.uint8Array(), async (rows, at, noise) => {
    const split = 1 + (at % rows.length);
    const parts = [jsonLines(rows.slice(0, split)), noise, '\n', jsonLines(rows.slice(split))];
    const { calls } = await readAll(box.write('fuzz.jsonl', Buffer.concat(parts.map((part) => Buffer.from(part)))));
    expect(calls).toHaveLength(SAMPLE.steps.length);
  });
  await fc.assert(property, SEEDED);
});

// A pattern that is not linear would not finish these.
test.each(['tools.exec_command({cmd:"', 'tools.apply_patch("*** Begin Patch', '\\', 'cmd ', '\n', ' '])(
  'a script and an output of 5 MB of %j are read',
  async (piece) => {
    const text = piece.repeat(5e6 / piece.length);
    const rows = [
      { type: 'custom_tool_call', call_id: 'a', name: 'exec', input: `tools.exec_command({cmd:"ls"}); ${text}` },
      { type: 'custom_tool_call_output', call_id: 'a', output: text },
    ].map((payload) => ({ type: 'response_item', payload }));
    const { calls } = await readAll(sandbox().write('long.jsonl', jsonLines(rows)));
    expect(calls[0].call.command).toBe('ls');
  },
);
