import type { Call } from '../../detector/call.ts';
import { readShellLine } from '../../detector/shell/line.ts';
import { WITH_VERBS } from '../../detector/shell/programs.ts';
import { tidyCommand } from './quote.ts';

const PLAIN_WORDS = /^[\w./=@:+ -]{1,100}$/;

/**
 * How a command was started differently, when it kept its arguments. Those were that day's work, and a lesson that
 * repeated them would have a later session run `manage.py flush` for want of a `python`.
 */
export function substitutionOf(failed: Call, worked: Call): { before: string; after: string } | undefined {
  if (failed.kind !== 'shell' || worked.kind !== 'shell' || failed.cwd !== worked.cwd) return undefined;
  const [one = '', other = ''] = [failed, worked].map(({ command, cwd }) => tidyCommand(command, cwd));
  const [command, second] = readShellLine(one).commands;
  if (!command || second || readShellLine(other).commands.length > 1) return undefined;
  const startWords = command.words.length - command.args.length + (WITH_VERBS.has(command.program) ? 1 : 0);
  const before = one.split(' ').slice(0, startWords).join(' ');
  const rest = one.slice(before.length);
  if (rest === '' || !other.endsWith(rest)) return undefined;
  const after = other.slice(0, -rest.length);
  return after !== before && PLAIN_WORDS.test(before) && PLAIN_WORDS.test(after) ? { before, after } : undefined;
}
