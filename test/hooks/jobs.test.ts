import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openTranscript } from '../../agents/transcripts/read.ts';
import { jsonLines } from '../../scripts/sample/session.ts';
import { contextOf, edit, failure, success } from '../support/claude-payloads.ts';
import { attemptsOf, inProcess } from '../support/in-process.ts';
import { ended, rowsOf, started, timedOut } from '../support/jobs.ts';
import { filesUnder, sandbox } from '../support/sandbox.ts';
import { readRows } from '../support/transcripts.ts';

const ERROR = 'Error: no widget home is set';
const FAILED_SUITE = ' FAIL  cart.test.ts > adds\nAssertionError: expected 1 to be 2\n Tests  1 failed | 3 passed (4)';

async function play(box, payloads, agent = 'claude') {
  const notes = [];
  for (const payload of payloads) {
    const reply = await inProcess(box, agent)(payload);
    notes.push(contextOf(reply) ?? reply?.additionalContext);
  }
  return {
    notes,
    noted: notes.flatMap((note, index) => (note ? index : [])),
    outcomes: attemptsOf(box).map(({ outcome }) => outcome),
  };
}

describe('in hooks', () => {
  test('a lesson comes with the late failure of its command', async () => {
    const box = sandbox();
    const head = 'name: widget\ndescription: Needs a home\nwhen: { commands: ["make*"], errors: ["no widget home"] }';
    const lesson = `---\n${head}\nverified: ${new Date().toISOString().slice(0, 10)}\n---\n## Fix\nRun \`make home\`.\n\n## Evidence\nIt exited 0.\n`;
    await box.run(['lessons', 'add', box.write('lesson.md', lesson), '--yes'], { reject: true });
    const start = started('make all', 'b1');
    const transcript_path = box.write('s.jsonl', jsonLines(rowsOf(box, [start])));
    const { notes } = await play(box, [start, { ...ended(box, 'b1', 2, ERROR), transcript_path }]);
    expect(notes).toEqual([undefined, expect.stringContaining('make home')]);
  });

  test('a command that keeps reaching its time limit is reminded', async () => {
    const { noted } = await play(
      sandbox(),
      ['b1', 'b2', 'b3'].map((job) => timedOut('npm run e2e', job)),
    );
    expect(noted).toHaveLength(1);
  });

  test.for([
    ['npm run dev', ''],
    ['npm start', ''],
    ['python -m http.server 8000', ''],
    ['docker compose up', ''],
    ['tail -f app.log', 'GET /'],
    ['node app.js', 'Listening on http://localhost:3000'],
  ])('%s is meant to go on, and has not failed when it is killed', async ([command, output]) => {
    const box = sandbox();
    const payloads = ['b1', 'b2', 'b3'].flatMap((job) => [
      timedOut(command, job, output),
      ended(box, job, 143, output),
    ]);
    expect(await play(box, payloads)).toMatchObject({ noted: [], outcomes: ['skipped', 'skipped', 'skipped'] });
  });

  test('a slow command that passes in the end was no timeout, and one that is killed was', async () => {
    const box = sandbox();
    const payloads = ['b1', 'b2', 'b3'].flatMap((job) => [timedOut('make all', job), ended(box, job, 0, 'done')]);
    payloads.push(timedOut('make all', 'b4'), ended(box, 'b4', 143, ''));
    expect(await play(box, payloads)).toMatchObject({ noted: [], outcomes: ['ok', 'ok', 'ok', 'failed'] });
  });

  test('a failure in the background counts once, is reminded when it is told, and leaves no text', async () => {
    const box = sandbox();
    const [first, second] = ['b1', 'b2'].map((job) => [started('./widget.sh', job), ended(box, job, 3, ERROR)]);
    const payloads = [...first, success('ls'), first[1], ...second];
    expect(await play(box, payloads)).toMatchObject({ noted: [5], outcomes: ['failed', 'ok', 'failed'] });
    expect(filesUnder(box.home).map(box.read).join()).not.toMatch(/widget|tasks/);
  });

  test('a failure from before an edit does not make the next run a blind repeat', async () => {
    const box = sandbox();
    const payloads = [started('make', 'b1'), edit('a.c', 'x', 'y'), ended(box, 'b1', 1, ERROR), failure('make', ERROR)];
    expect(await play(box, payloads)).toMatchObject({ noted: [], outcomes: ['failed', 'ok', 'failed'] });
  });

  test.for([
    ['the transcript', true, 'Run it', 'failed'],
    ['the notification', false, 'npm test 2>&1 | tail', 'failed'],
    ['nowhere', false, 'Run it', 'unknown'],
  ])('a failure behind a pipe, with the command found in %s', async ([, hasTranscript, name, outcome]) => {
    const box = sandbox();
    const start = started('npm test 2>&1 | tail', 'b1');
    const transcript_path = join(box.root, 's.jsonl');
    if (hasTranscript) box.write(transcript_path, jsonLines(rowsOf(box, [start])));
    const { outcomes } = await play(box, [start, { ...ended(box, 'b1', 0, FAILED_SUITE, name), transcript_path }]);
    expect(outcomes).toEqual([outcome]);
  });

  test('an end that the model asks for settles its command', async () => {
    const tool_response = { task: { task_id: 'b1', status: 'failed', output: ERROR, exitCode: 3 } };
    const asked = { ...success(''), tool_name: 'TaskOutput', tool_input: { task_id: 'b1' }, tool_response };
    expect((await play(sandbox(), [started('make', 'b1'), asked])).outcomes).toEqual(['failed', 'ok']);
  });

  test("Copilot's late exit code goes to the command, however often it is read", async () => {
    let timestamp = Date.now();
    const call = (toolName, toolArgs, textResultForLlm) => ({
      sessionId: 's',
      timestamp: timestamp++,
      toolName,
      toolArgs,
      toolResult: { resultType: 'success', textResultForLlm },
    });
    const run = (shellId, notice) => [
      call('bash', { command: 'make' }, notice),
      call('read_bash', { shellId }, `${ERROR}\n<shellId: ${shellId} completed with exit code 3>`),
      call('read_bash', { shellId }, `\n<shellId: ${shellId} completed with exit code 3>`),
    ];
    const payloads = [
      ...run('0', '<command with shellId: 0 is still running after 30 seconds. Use read_bash to read its output>'),
      ...run('mine', '<command started in background with shellId: mine>'),
    ];
    expect(await play(sandbox(), payloads, 'copilot')).toMatchObject({
      noted: [4],
      outcomes: ['failed', 'skipped', 'skipped', 'failed', 'skipped', 'skipped'],
    });
  });
});

describe('in transcripts', () => {
  const resultsOf = async (box, payloads) =>
    (await readRows(box, rowsOf(box, payloads))).calls.map(({ result }) => result);

  test('a call comes out once, where it ran, with the result that came later', async () => {
    const box = sandbox();
    const payloads = [started('npm run dev', 'b0'), timedOut('make', 'b1'), success('ls'), ended(box, 'b1', 3, ERROR)];
    expect(await resultsOf(box, payloads)).toEqual([
      { status: 'skipped', output: '', job: 'b0' },
      { status: 'failed', exitCode: 3, output: ERROR, job: 'b1' },
      { status: 'ok', output: '' },
    ]);
  });

  test('it can be read again up to its end', async () => {
    const box = sandbox();
    const rows = rowsOf(box, [started('make', 'b1'), success('ls'), ended(box, 'b1', 3, ERROR), success('pwd')]);
    const file = box.write('s.jsonl', jsonLines(rows));
    const [settled, next] = (await openTranscript(file)).entries;
    expect([...(await openTranscript(file, { end: settled.end })).entries]).toEqual([settled, next]);
  });

  test('when the output file is gone, what the model read of it stands in', async () => {
    const box = sandbox();
    const tool_input = { file_path: join(box.root, 'tasks/b1.output') };
    const read = { ...success(''), tool_name: 'Read', tool_input, shown: `1\t${ERROR}` };
    const [result] = await resultsOf(box, [started('make', 'b1'), ended(box, 'b1', 3), read]);
    expect(result).toEqual({ status: 'failed', exitCode: 3, output: ERROR, job: 'b1' });
  });

  test('a timeout is known from the text alone', async () => {
    const shown = 'step 1\nCommand did not complete within its 120s timeout and was moved to the background (ID: b1).';
    expect(await resultsOf(sandbox(), [{ ...success('make'), tool_response: undefined, shown }])).toEqual([
      { status: 'failed', output: 'Command timed out\nstep 1', job: 'b1' },
    ]);
  });

  test('a scan finds the recovery of a command that failed and passed in the background', async () => {
    const box = sandbox();
    const session = (n) => [
      started('npm test', `a${n}`),
      ended(box, `a${n}`, 1, "Error: Cannot find module 'left-pad'"),
      success('npm install'),
      started('npm test', `b${n}`),
      ended(box, `b${n}`, 0, 'Tests  4 passed (4)'),
    ];
    for (const n of [1, 2, 3]) {
      const rows = rowsOf(box, session(n)).map((row) => ({ ...row, sessionId: `s${n}` }));
      box.write(join(box.root, `sessions/${n}.jsonl`), jsonLines(rows));
    }
    expect((await box.run(['scan', join(box.root, 'sessions')])).stdout).toContain('npm install');
  });

  test('a server that never ends loses no call behind it', async () => {
    const payloads = [started('npm run dev', 'b0'), ...Array.from({ length: 500 }, (_, n) => success('ls', `${n}`))];
    const outputs = (await resultsOf(sandbox(), payloads)).map(({ output }) => output);
    expect(outputs).toEqual(payloads.map(({ tool_response }) => tool_response.stdout));
  });
});
