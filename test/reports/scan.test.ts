import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DAY, HOUR } from '../../config/durations.ts';
import { openWorkspace } from '../../config/workspace.ts';
import { occurrencesOf, usualFix } from '../../reports/scan/failures.ts';
import { scan } from '../../reports/scan/run.ts';
import { claudeRows } from '../../scripts/sample/claude.ts';
import { failed, jsonLines, ran } from '../../scripts/sample/session.ts';
import {
  blindRetries,
  missingGitIdentity,
  missingPytest,
  ordinaryWork,
  stubbornTest,
} from '../../scripts/sample/stories.ts';
import { sandbox } from '../support/sandbox.ts';
import { FORMATS, START, saveSession, session } from '../support/transcripts.ts';

async function findingsIn(box, options = {}) {
  const recovered = [];
  const onRecovery = (recovery) => recovered.push(recovery);
  const { findings } = await scan(await openWorkspace(box.host, box.project), { onRecovery, ...options });
  return Object.assign(findings, { recovered });
}

describe.each(Object.keys(FORMATS))('%s', (format) => {
  test('a loop is counted once, with the calls and the time from its first attempt to its last', async () => {
    const box = sandbox();
    saveSession(box, [...ordinaryWork('cart'), ...stubbornTest(4)], { format });
    const { loops, calls } = await findingsIn(box, { withTimelines: true });
    expect(calls).toBe(14);
    expect(loops).toMatchObject({ count: 1, calls: 7, milliseconds: (4 * 31 + 3 * 24) * 1000 });
    expect(loops.longest[0].timeline[0].error).toBe('AssertionError: expected 81 to be 90');
    expect(loops.longest[0].timeline.map(({ outcome }) => outcome).join()).toBe('failed,ok,failed,ok,failed,ok,failed');
  });

  test("a recovery is told by the transcript's own call ids", async () => {
    const box = sandbox();
    const { id } = saveSession(box, missingGitIdentity(), { format });
    const call = (index) => expect.stringMatching(new RegExp(`^(toolu_|call_|exec-)${id}_${index}$`));
    expect((await findingsIn(box)).recovered).toMatchObject([
      { session: id, failure: call(0), fix: [call(1)], proof: call(2) },
    ]);
  });
});

test('failures are ranked by the sessions that met them, across agents, each with its usual fix', async () => {
  const box = sandbox();
  saveSession(box, [...missingPytest(), ...missingPytest(), ...missingPytest()]);
  saveSession(box, [...missingPytest(), ...missingGitIdentity()], { startsAt: START + DAY });
  saveSession(box, missingGitIdentity(), { format: 'Codex code mode', startsAt: START + 2 * DAY });
  saveSession(box, missingGitIdentity().slice(0, 1), { cwd: '/work/other', startsAt: START - DAY });
  saveSession(box, [failed('jq . a.json', 'bash: jq: command not found', 127)]);
  const { failures } = await findingsIn(box);
  const rows = failures.recurring.map((one) => [
    one.sessions,
    occurrencesOf(one).length,
    usualFix(occurrencesOf(one)).calls,
  ]);
  expect(rows).toEqual([
    [3, 2, ['git config user.email dev@example.com && git config user.name Dev']],
    [2, 1, ['uv run pytest tests/test_invoices.py']],
  ]);
  const firstDay = Math.min(...failures.repeatsByDay.keys());
  expect(Object.fromEntries(failures.repeatsByDay)).toEqual({ [firstDay]: 2, [firstDay + 1]: 1 });
});

test('a test that fails in many sessions is the work itself, not a recurring failure', async () => {
  const box = sandbox();
  for (const _ of [1, 2, 3]) saveSession(box, stubbornTest(1));
  expect((await findingsIn(box)).failures).toMatchObject({ recurring: [], repeatsByDay: new Map() });
});

test('a resumed session adds only its new calls, which may end what the copied ones began', async () => {
  const box = sandbox();
  const [failure, ...mending] = missingGitIdentity();
  const first = saveSession(box, [...blindRetries(3), failure]);
  const resumed = claudeRows({ ...first, steps: [...first.steps, ...mending] }).map((row) => ({
    ...row,
    sessionId: 'resumed',
  }));
  const copy = box.write(join(first.file, '../0-resumed.jsonl'), jsonLines(resumed));
  for (const file of [first.file, copy]) utimesSync(file, 1, 1);
  const findings = await findingsIn(box);
  expect(findings).toMatchObject({ calls: 6, skipped: { repeatedCalls: 4 }, loops: { count: 1, calls: 3 } });
  expect(findings.failures.recurring).toEqual([]);
  expect(findings.recovered).toMatchObject([{ session: 'resumed', failure: `toolu_${first.id}_3` }]);
});

test('a subagent has a window of its own, and is no session of its own', async () => {
  const box = sandbox();
  const [failure] = missingGitIdentity();
  const parent = saveSession(box, [failure]);
  const rows = claudeRows(session([failure], { cwd: box.project }));
  const marked = rows.map((row) => ({ ...row, sessionId: parent.id, isSidechain: true, agentId: 'a1' }));
  box.write(parent.file.replace('.jsonl', '/subagents/agent-a1.jsonl'), jsonLines(marked));
  expect(await findingsIn(box)).toMatchObject({
    calls: 2,
    sessions: 1,
    loops: { count: 0 },
    failures: { recurring: [] },
  });
});

test('a long wait between calls counts as five minutes at most', async () => {
  const box = sandbox();
  const rows = claudeRows(session(blindRetries(3)));
  const later = (row) => ({ ...row, timestamp: new Date(Date.parse(row.timestamp) + HOUR / 3).toISOString() });
  const file = box.write('paused.jsonl', jsonLines([...rows.slice(0, 4), ...rows.slice(4).map(later)]));
  expect((await findingsIn(box, { paths: [file] })).loops.milliseconds).toBe((12 + 300 + 6 + 12) * 1000);
});

test("each project's own ignore list applies", async () => {
  const box = sandbox();
  box.write('.unloop/config.json', JSON.stringify({ ignore: { commands: ['make docs'] } }));
  saveSession(box, blindRetries(3));
  saveSession(box, blindRetries(3), { cwd: '/work/other' });
  expect((await findingsIn(box)).loops.longest.map(({ project }) => project.location)).toEqual([
    expect.stringMatching(/other$/),
  ]);
});

test('since and project choose the calls', async () => {
  const box = sandbox();
  saveSession(box, [ran('one')], { cwd: join(box.project, 'src') });
  saveSession(box, [ran('one'), ran('two')], { cwd: '/gone/api/src', startsAt: START + DAY });
  saveSession(box, [ran('one'), ran('two'), ran('three'), ran('four')], { cwd: 'Q:\\code\\web' });
  const calls = async (options) => (await findingsIn(box, options)).calls;
  expect(await calls({ since: START + HOUR })).toBe(2);
  expect(await calls({ project: box.project })).toBe(1);
  expect(await calls({ project: '/gone/api' })).toBe(2);
  expect(await calls({ project: 'web' })).toBe(4);
  expect(await calls({ project: join(box.project, 'no such folder') })).toBe(0);
});

test('a deeply nested input is read', async () => {
  const box = sandbox();
  const text = jsonLines(claudeRows(session([ran('deep'), ran('ls')])));
  const nested = `{"a":${'['.repeat(100_000)}${']'.repeat(100_000)}}`;
  const { calls } = await findingsIn(box, {
    paths: [box.write('deep.jsonl', text.replace('{"command":"deep"}', nested))],
  });
  expect(calls).toBe(2);
});

test('of very many loops all are counted, and the longest listed', async () => {
  const box = sandbox();
  const sessions = Array.from({ length: 250 }, (_, index) => session(blindRetries(index === 7 ? 5 : 2)));
  const { loops } = await findingsIn(box, {
    paths: [box.write('many.jsonl', jsonLines(sessions.flatMap(claudeRows)))],
  });
  expect(loops).toMatchObject({ count: 250, calls: 503 });
  expect([loops.longest.length, loops.longest[0].calls]).toEqual([100, 5]);
});
