import { tryParseJson } from '../../text/index.ts';
import { BackendError } from '../problem.ts';
import type { Backend } from './backend.ts';
import { requireProgram } from './program.ts';

export const command: Backend = async (sandbox, { host, config }) => {
  const [name, ...args] = config.reviewer.command;
  if (!name) {
    throw new BackendError('reviewer.command is empty', 'Set it to a program and its arguments, as a list.');
  }
  const program = requireProgram(name, host, 'reviewer.command');
  return {
    // unloop cannot know what the program lets its model do.
    isolation: 'prompt_only',
    destination: `the standard input of ${program}`,
    async send({ prompt }) {
      const { stdout, exitCode } = await sandbox.run({ program, args, input: prompt });
      return { value: tryParseJson(withoutCodeFence(stdout.trim())), exitCode };
    },
  };
};

/** Local models like to wrap JSON in a Markdown fence. Anything more than that is prose. */
function withoutCodeFence(text: string): string {
  return text.startsWith('```') && text.endsWith('```') ? text.slice(3, -3).replace(/^json/i, '') : text;
}
