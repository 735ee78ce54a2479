import { randomUUID } from 'node:crypto';

const call = (tool_name, tool_input) => ({ tool_name, tool_input, tool_use_id: `toolu_${randomUUID()}` });

export const sessionStart = (source = 'startup') => ({ hook_event_name: 'SessionStart', source });
export const prompt = (text) => ({ hook_event_name: 'UserPromptSubmit', prompt: text });
export const stop = () => ({ hook_event_name: 'Stop', stop_hook_active: false });
export const before = (command) => ({ hook_event_name: 'PreToolUse', ...call('Bash', { command }) });

export const failure = (command, output, exitCode = 1) => ({
  hook_event_name: 'PostToolUseFailure',
  ...call('Bash', { command }),
  error: `Exit code ${exitCode}\n${output}`,
  is_interrupt: false,
});

export const success = (command, stdout = '') => ({
  hook_event_name: 'PostToolUse',
  ...call('Bash', { command }),
  tool_response: { stdout, stderr: '', interrupted: false },
});

export const edit = (file_path, old_string, new_string) => ({
  hook_event_name: 'PostToolUse',
  ...call('Edit', { file_path, old_string, new_string }),
  tool_response: { filePath: file_path },
});

/** What a reply tells the model. */
export const contextOf = (reply) => reply?.hookSpecificOutput?.additionalContext;
export const refusalOf = (reply) => reply?.hookSpecificOutput?.permissionDecisionReason;
