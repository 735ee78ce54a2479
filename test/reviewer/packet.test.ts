import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { failed, jsonLines, ran } from '../../scripts/sample/session.ts';
import { playSession } from '../support/capture.ts';
import { evidenceIn, LESSON, REFUSED, reviewed } from '../support/reviewer.ts';
import { filesUnder } from '../support/sandbox.ts';

const LOOP = [failed('npm test', REFUSED), failed('npm test', REFUSED)];

async function packetOf(box) {
  await box.settled();
  return evidenceIn(box.runs()[0].prompt);
}

test('the packet has the goal and the last 16 attempts, and none of it reaches the disk', async () => {
  const box = reviewed();
  const looks = Array.from({ length: 20 }, (_, n) => ran(`cat part${n}.txt`, 'what a file holds'));
  await playSession(box, [...looks, ...LOOP]);
  const { goal, attempts } = await packetOf(box);
  expect(goal).toBe('Fix the build');
  expect(attempts).toEqual([
    ...looks.slice(-14).map(({ command }) => ({ tool: 'Bash', command })),
    ...LOOP.map(() => ({ tool: 'Bash', command: 'npm test', error: REFUSED })),
  ]);
  for (const file of filesUnder(box.home)) expect(readFileSync(file, 'utf8')).not.toMatch(/ECONN|Fix the build|part19/);
});

test("Gemini's earlier calls are found, though its hooks do not know their ids", async () => {
  const box = reviewed();
  const file = join(box.root, 'session.jsonl');
  const rows = [{ sessionId: 's', projectHash: 'h' }];
  const failure = `Output: ${REFUSED}\nExit Code: 1`;
  for (const [command, output] of [
    ['ls', 'Output: a'],
    ['npm test', failure],
    ['npm test', failure],
  ]) {
    const call = { tool_name: 'run_shell_command', tool_input: { command }, tool_response: { llmContent: output } };
    await box.hook({ hook_event_name: 'AfterTool', transcript_path: file, ...call }, 'gemini');
    const result = [{ functionResponse: { response: { output } } }];
    const toolCalls = [
      { id: `call_${rows.length}`, name: call.tool_name, args: { command }, status: 'success', result },
    ];
    rows.push({ id: String(rows.length), type: 'gemini', timestamp: new Date().toISOString(), toolCalls });
    box.write(file, jsonLines(rows));
  }
  expect((await packetOf(box)).attempts).toMatchObject([{ command: 'ls' }, { error: REFUSED }, { error: REFUSED }]);
});

test('a call that is ignored is not sent, though the transcript has it', async () => {
  const box = reviewed({}, {}, { ignore: { commands: ['*private*'] } });
  await playSession(box, [failed('./private-job', 'Error: no'), ran('mkdir private'), ...LOOP]);
  expect((await packetOf(box)).attempts.map(({ command }) => command)).toEqual(['npm test', 'npm test']);
});

test.for([undefined, '/no/such/file.jsonl', '/'])('with the transcript %s the failure is still sent', async (path) => {
  const box = reviewed();
  await box.loop({ transcript_path: path });
  expect((await packetOf(box)).failure).toEqual({ tool: 'Bash', command: 'npm test', error: REFUSED });
});

test('a long output keeps its error, and a secret is redacted before any cut could halve it', async () => {
  const box = reviewed();
  const key = `-----BEGIN PRIVATE KEY-----\n${'MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjerrorAAoIBAQC7VJTUt9Us8c\n'.repeat(26)}-----END PRIVATE KEY-----`;
  const filler = 'compiling one more module\n'.repeat(200);
  await box.loop({ error: `Exit code 1\n${filler}${REFUSED}\n${filler}${key}` });
  expect((await packetOf(box)).failure.error).toContain(REFUSED);
  expect(box.runs()[0].prompt).not.toContain('MIIEvQ');
});

test('the nearest lessons are sent, and never a team lesson that is not trusted', async () => {
  const box = reviewed({}, { maxLessons: 2 });
  const other = (name) =>
    `---\nname: ${name}\ndescription: Fonts\nwhen:\n  errors: ["glyph is missing"]\n---\n## Fix\nAdd one.\n\n## Evidence\nIt drew.\n`;
  for (const name of ['a-font', 'b-font', 'c-font']) box.write(join(box.home, `lessons/${name}.md`), other(name));
  box.write('.unloop/lessons/team.md', LESSON.replace('start-the-database', 'team'));
  await box.loop();
  expect((await packetOf(box)).lessons.map(({ name }) => name)).toEqual(['start-the-database', 'a-font']);
});
