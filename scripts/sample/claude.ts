import { type SampleSession, type SampleStep, timedSteps } from './session.ts';

const USAGE = { input_tokens: 4, cache_creation_input_tokens: 812, cache_read_input_tokens: 24_310, output_tokens: 96 };

/** A session as Claude Code writes it. */
export function claudeRows(session: SampleSession): object[] {
  const { id: sessionId, cwd } = session;
  let count = 0;
  const row = (type: string, timestamp: string, message: object, more?: object): object => {
    const links = { parentUuid: count > 0 ? `${sessionId}-${count}` : null, uuid: `${sessionId}-${++count}` };
    const context = { isSidechain: false, userType: 'external', cwd, sessionId, version: '2.1.358', gitBranch: 'main' };
    return { ...links, ...context, type, message: { role: type, ...message }, timestamp, ...more };
  };
  return [
    row('user', new Date(session.startsAt).toISOString(), { content: session.prompt }),
    ...timedSteps(session).flatMap(([step, key, began, ended]) => {
      const id = `toolu_${key}`;
      const { name, input, shown, toolUseResult, isError } = exchange(step, cwd);
      const reply = { id: `msg_${key}`, type: 'message', model: 'sample', stop_reason: null, usage: USAGE };
      const result = { type: 'tool_result', tool_use_id: id, content: shown, is_error: isError };
      return [
        row('assistant', began, { ...reply, content: [{ type: 'text', text: 'On to the next step.' }] }),
        row('assistant', began, { ...reply, content: [{ type: 'tool_use', id, name, input }] }),
        row('user', ended, { content: [result] }, { toolUseResult }),
      ];
    }),
  ];
}

interface Exchange {
  name: string;
  input: object;
  shown: string;
  toolUseResult: unknown;
  isError?: boolean;
}

function exchange(step: SampleStep, cwd: string): Exchange {
  if (step.kind === 'shell') {
    const isError = step.exitCode !== 0;
    const shown = isError ? `Exit code ${step.exitCode}\n${step.output}` : step.output;
    const toolUseResult = isError ? `Error: ${shown}` : { stdout: step.output, stderr: '', interrupted: false };
    return { name: 'Bash', input: { command: step.command }, shown, toolUseResult, isError };
  }
  const filePath = `${cwd}/${step.path}`;
  if (step.kind === 'read') {
    const toolUseResult = { type: 'text', file: { filePath, content: step.content } };
    return { name: 'Read', input: { file_path: filePath }, shown: step.content, toolUseResult };
  }
  const input = { file_path: filePath, old_string: step.before, new_string: step.after };
  const toolUseResult = { filePath, oldString: step.before, newString: step.after };
  return { name: 'Edit', input, shown: `Updated ${filePath}.`, toolUseResult };
}
