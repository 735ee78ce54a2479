import { join } from 'node:path';
import { prompt, success } from './claude-payloads.ts';

export function started(command, job, { stdout = '', ...more } = {}) {
  const payload = success(command, stdout);
  return { ...payload, tool_response: { ...payload.tool_response, backgroundTaskId: job, ...more } };
}
export const timedOut = (command, job, stdout) => started(command, job, { stdout, timedOutAfterMs: 120_000 });

/** Without `output`, the file is gone. */
export function ended(box, job, exitCode, output, name = 'Run it') {
  const file = join(box.root, 'tasks', `${job}.output`);
  if (output !== undefined) box.write(file, `${output}\n\n[exited with code ${exitCode}]\n`);
  const how = exitCode === 0 ? 'completed (exit code 0)' : `failed with exit code ${exitCode}`;
  return prompt(
    `<task-notification>\n<task-id>${job}</task-id>\n<output-file>${file}</output-file>\n` +
      `<summary>Background command "${name}" ${how}</summary>\n</task-notification>`,
  );
}

/** The transcript that Claude Code would write beside these payloads. `shown` is the text that the model got. */
export function rowsOf(box, payloads) {
  return payloads.flatMap((payload) => {
    const { prompt, tool_use_id: id, tool_name: name, tool_input: input, error, shown = error, timestamp } = payload;
    const row = { sessionId: 's', cwd: box.project, timestamp };
    if (prompt) return { ...row, type: 'attachment', attachment: { type: 'queued_command', prompt } };
    const result = { type: 'tool_result', tool_use_id: id, content: shown, is_error: error !== undefined };
    return [
      { ...row, type: 'assistant', message: { content: [{ type: 'tool_use', id, name, input }] } },
      { ...row, type: 'user', message: { content: [result] }, toolUseResult: payload.tool_response },
    ];
  });
}
