import type { Call } from '../detector/call.ts';
import type { ShellCommand } from '../detector/shell/commands.ts';
import { readShellLine } from '../detector/shell/line.ts';
import { markFences } from './file/outline.ts';

const MAX_CUES = 8;
const MAX_CUE_WORDS = 8;
const MAX_CALL_WORDS = 100;
const ASSIGNMENT = /(?<![\w-])[A-Z][A-Z\d_]{1,60}=/g;
const PLACEHOLDER = /^[A-Z_]+$|[<>$…\s]|\.\.\.|redacted/;

export type Doing = Call | { kind: 'shell'; command: string };

/** Words that show, when a call has them all, that it does what a fix says. */
type Cue = string[];

/**
 * The cues in a fix's code spans and blocks; none when it is all prose. What the failed call had already is no
 * sign of following: "run `npm run build` before `npm test`" is not followed by running the tests again.
 */
export function cuesOf(fix: string, failed?: Doing): Cue[] {
  const already = new Set(failed ? wordsOfCall(failed) : []);
  const isNews = (cue: Cue): boolean => cue.some((word) => !already.has(word));
  return codeIn(fix)
    .flatMap((code) => {
      const variables = (code.match(ASSIGNMENT) ?? []).map((variable) => [variable]).filter(isNews);
      if (variables.length > 0) return variables;
      // A placeholder in angle brackets would be read as a redirect.
      const { commands } = readShellLine(code.replace(/<[\w -]{1,40}>/g, 'VALUE'));
      return commands.flatMap((command) => {
        const cue = command.role === 'filter' ? undefined : [gist(command), wordsOf(command)].find(isNews);
        return cue ? [cue.slice(0, MAX_CUE_WORDS)] : [];
      });
    })
    .slice(0, MAX_CUES);
}

export function wordsOfCall(call: Doing): string[] {
  if (call.kind === 'edit') return call.edits.slice(0, MAX_CALL_WORDS).map(({ path }) => lastPart(path));
  if (call.kind !== 'shell') return [];
  // Searching for a command, or reading the file that a fix names, is not doing it.
  const commands = readShellLine(call.command).commands.filter(
    ({ role, effect }) => role === 'steering' || effect !== 'look',
  );
  const words = commands.flatMap((command) => [...(command.text.match(ASSIGNMENT) ?? []), ...wordsOf(command)]);
  return [...new Set(words)].slice(0, MAX_CALL_WORDS);
}

/** `git config user.email`, whatever its flags and values. */
function gist({ path, args }: ShellCommand): Cue {
  return [programWord(path), ...args.filter((word) => /^[a-z][\w.:-]*$/.test(word)).slice(0, 2)];
}

function wordsOf({ path, wrappers, args }: ShellCommand): string[] {
  const given = args.map((word) => word.replace(/=.*/s, '')).filter((word) => word && !PLACEHOLDER.test(word));
  return [programWord(path), path.replace(/^\.\//, ''), ...wrappers, ...given];
}

/** Marked, so that `npm test` does not pass for `bin/test`. A lone flag or file name may turn up anywhere. */
function programWord(path: string): string {
  const name = lastPart(path);
  return /^-|\./.test(name) ? name : `${name}()`;
}

function lastPart(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

export function codeIn(fix: string): string[] {
  return markFences(fix.split('\n'))
    .flatMap(({ text, fence }) => {
      if (!fence && !text.startsWith('    ')) return text.split('`').filter((_part, index) => index % 2 === 1);
      return /^\s*(?:```|~~~|#|$)/.test(text) ? [] : [text.trim().replace(/^\$ /, '')];
    })
    .slice(0, 2 * MAX_CUES);
}
