import { type SampleSession, type SampleStep, timedSteps } from './session.ts';

interface RolloutMode {
  /** The model sends scripts, and not the calls themselves. */
  isCodeMode: boolean;
  /** A legacy thread keeps no record of a finished call. */
  isLegacy: boolean;
}

/** A session as Codex writes it. */
export function codexRows(session: SampleSession, { isCodeMode, isLegacy }: RolloutMode): object[] {
  const { id, cwd, prompt } = session;
  const start = new Date(session.startsAt).toISOString();
  const row = (timestamp: string, type: string, payload: object): object => ({ timestamp, type, payload });
  const record = (timestamp: string, item: object): object =>
    row(timestamp, 'event_msg', { type: 'item_completed', item });
  return [
    row(start, 'session_meta', { id, session_id: id, cwd, history_mode: isLegacy ? 'legacy' : 'paginated' }),
    isLegacy
      ? row(start, 'event_msg', { type: 'user_message', message: prompt })
      : record(start, { type: 'UserMessage', id: `${id}-prompt`, content: [{ type: 'text', text: prompt }] }),
    ...timedSteps(session).flatMap(([step, key, began, ended]) => {
      const { tool, input, item, shown, returned } = exchange(step, cwd);
      const callId = `call_${key}`;
      const script = `text(await tools.${tool}(${JSON.stringify(input)}))`;
      const request = isCodeMode
        ? { type: 'custom_tool_call', name: 'exec', input: script }
        : typeof input === 'string'
          ? { type: 'custom_tool_call', name: tool, input }
          : { type: 'function_call', name: tool, arguments: JSON.stringify(input) };
      const printed = ['Script completed\nWall time 0.2 seconds\nOutput:\n', JSON.stringify(returned)];
      const output = isCodeMode ? printed.map((text) => ({ type: 'input_text', text })) : shown;
      return [
        row(began, 'response_item', { ...request, call_id: callId }),
        ...(isLegacy ? [] : [record(ended, { id: isCodeMode ? `exec-${key}` : callId, ...item })]),
        row(ended, 'response_item', { type: `${request.type}_output`, call_id: callId, output }),
      ];
    }),
  ];
}

interface Exchange {
  tool: string;
  input: string | object;
  item: object;
  /** What the model is shown of a direct call, and what a script gets back. */
  shown: string;
  returned: object;
}

function exchange(step: SampleStep, cwd: string): Exchange {
  if (step.kind === 'edit') {
    const diff = `${step.before.replace(/^/gm, '-')}\n${step.after.replace(/^/gm, '+')}\n`;
    const changes = { [`${cwd}/${step.path}`]: { type: 'update', unified_diff: `@@ -1 +1 @@\n${diff}` } };
    const input = `*** Begin Patch\n*** Update File: ${step.path}\n@@\n${diff}*** End Patch\n`;
    const item = { type: 'FileChange', changes, status: 'completed', stderr: '' };
    return {
      tool: 'apply_patch',
      input,
      item,
      shown: `Success. Updated the following files:\nM ${step.path}\n`,
      returned: {},
    };
  }
  const { command, output, exitCode } =
    step.kind === 'shell' ? step : { command: `cat ${step.path}`, output: step.content, exitCode: 0 };
  const status = exitCode === 0 ? 'completed' : 'failed';
  const ending = { status, aggregated_output: output, exit_code: exitCode };
  return {
    tool: 'exec_command',
    input: { cmd: command },
    item: {
      type: 'CommandExecution',
      command: ['/bin/bash', '-lc', command],
      cwd: `file://${encodeURI(cwd)}`,
      ...ending,
    },
    shown: `Wall time: 0.1 seconds\nProcess exited with code ${exitCode}\nOutput:\n${output}`,
    returned: { exit_code: exitCode, output },
  };
}
