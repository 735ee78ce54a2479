import { comparable, oneLine } from '../../text/index.ts';
import type { Lesson } from '../file/index.ts';
import type { Entry } from './entry.ts';

const MAX_COMMANDS = 3;
const MAX_COMMAND_LENGTH = 60;
/** A quotation, or an error line's start. */
const QUOTED_OUTPUT = /["“].+["”]|\berror:/i;

/**
 * What a promoted lesson says. An instruction file speaks with the user's authority, so it repeats no tool's output:
 * a description that quotes the failure is left out, and so is the name as a title, which may be made of the same words.
 */
export function wordingOf({ description, when, fix }: Lesson): Pick<Entry, 'description' | 'text' | 'title'> {
  if (when === 'always') return { description, text: fix };
  if (!quotesOutput(description, when.errors)) {
    return { description, text: `${description.replace(/[.:]$/, '')}:\n${fix}` };
  }
  const commands = when.commands
    .slice(0, MAX_COMMANDS)
    .map((glob) => `\`${oneLine(glob.replace(/[*`]/g, ' '), MAX_COMMAND_LENGTH)}\``);
  const title = `When ${[...new Set(commands)].join(' or ') || 'a command'} fails`;
  const text = `${title}:\n${fix}`;
  return { description: text, text, title: 'A known fix' };
}

function quotesOutput(description: string, errors: readonly string[]): boolean {
  const said = comparable(description);
  const repeats = (error: string): boolean => said.includes(error) || error.includes(said.replace(/[.…]$/, ''));
  return QUOTED_OUTPUT.test(description) || errors.map(comparable).some(repeats);
}
