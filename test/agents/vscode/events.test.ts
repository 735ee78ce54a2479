import { expect, test } from 'vitest';
import { findAgent, senderOf } from '../../../agents/list.ts';
import { checkedHook } from '../../support/in-process.ts';
import { play } from '../../support/playing.ts';
import { sandbox } from '../../support/sandbox.ts';

// Written from VS Code's documentation, not recorded.
const timestamp = '2026-06-12T22:38:14.707Z';
const SPELLINGS = {
  camelCase: (name) => ({ timestamp, hookEventName: name, sessionId: 's' }),
  snake_case: (name) => ({ timestamp, hook_event_name: name, session_id: 's' }),
};
const ended = (common, id, response, tool = 'run_in_terminal', input = { command: 'make' }) => ({
  ...common('PostToolUse'),
  tool_name: tool,
  tool_input: input,
  tool_use_id: id,
  tool_response: response,
});
const FAILURE = 'Error: no\n\nCommand exited with code 2';

test.for(Object.keys(SPELLINGS))('a call in %s that both hook files report is answered once', async (spelling) => {
  const { host, project: cwd } = sandbox();
  const replies = [];
  for (const id of ['1', '2']) {
    const payload = { ...ended(SPELLINGS[spelling], id, FAILURE), cwd };
    replies.push(await checkedHook({ agent: findAgent('copilot'), eventName: 'postToolUse', host, payload }));
    replies.push(await checkedHook({ agent: findAgent('claude'), host, payload }));
  }
  const note = { hookEventName: 'PostToolUse', additionalContext: expect.stringMatching(/^\[unloop\] /) };
  expect(replies).toEqual([
    undefined,
    undefined,
    { hookSpecificOutput: note, systemMessage: expect.any(String) },
    undefined,
  ]);
});

test('its tools are known, and a command in the background is no failure', async () => {
  const common = SPELLINGS.snake_case;
  const edit = { filePath: '/work/a.ts', oldString: 'a', newString: 'b' };
  const { outcomes } = await play('claude', [
    ended(common, '1', FAILURE),
    ended(common, '2', 'Command is running in terminal with ID=1'),
    ended(common, '3', 'String replacement failed: no match', 'replace_string_in_file', edit),
    ended(common, '4', '', 'replace_string_in_file', edit),
    ended(common, '5', 'Error: a text', 'read_file', { filePath: '/work/a.ts' }),
  ]);
  expect(outcomes).toEqual(['shell failed', 'shell skipped', 'edit failed', 'edit ok', 'read ok']);
});

test('payloads of Claude Code, Copilot CLI and Gemini that look like its own are not taken for them', () => {
  const start = { ...SPELLINGS.snake_case('SessionStart'), source: 'new' };
  const sender = (hook, payload, env = {}) => senderOf(findAgent(hook), payload, { host: { env } }).id;
  expect(sender('claude', start)).toBe('vscode');
  expect(sender('claude', start, { COPILOT_CLI: '1' })).toBe('copilot');
  expect(sender('gemini', start)).toBe('gemini');
  for (const tool of ['Bash', 'mcp__db__query']) {
    expect(sender('claude', ended(SPELLINGS.snake_case, '1', '', tool))).toBe('claude');
  }
});
