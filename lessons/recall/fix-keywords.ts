import { type Call, readShellLine, type ShellCommand } from '../../detector/index.ts';
import { codeIn } from '../../text/index.ts';

const MAX_KEYWORD_SETS = 8;
const MAX_KEYWORDS = 8;
const MAX_CALL_WORDS = 100;
const ASSIGNMENT = /(?<![\w-])[A-Z][A-Z\d_]{1,60}=/g;
/** Code that a fix names as the occasion, or as what to give up. */
const NOT_TO_DO = /(?:(?:^|\. )(?:Before|For)|in place of|leave out|without) `[^`\n]+`/g;
const PLACEHOLDER = /^[A-Z_]+$|[<>$…\s]|\.\.\.|redacted/;

export type CallOrCommand = Call | { kind: 'shell'; command: string };

/** A call that has all of these words is doing what a fix says. The stored state calls them `cues`. */
type Keywords = string[];

/**
 * The keywords of each command in a fix; none when it is all prose. What the failed call had already is no
 * sign of following: "run `npm run build` before `npm test`" is not followed by running the tests again.
 */
export function fixKeywords(fix: string, failed?: CallOrCommand): Keywords[] {
  const already = new Set(failed ? wordsOfCall(failed) : []);
  const isNew = (keywords: Keywords): boolean => keywords.some((word) => !already.has(word));
  return codeIn(fix.replace(NOT_TO_DO, ''))
    .flatMap((code) => {
      const variables = (code.match(ASSIGNMENT) ?? []).map((variable) => [variable]).filter(isNew);
      if (variables.length > 0) return variables;
      // A placeholder in angle brackets would be read as a redirect.
      const { commands } = readShellLine(code.replace(/<[\w -]{1,40}>/g, 'VALUE'));
      return commands.flatMap((command) => {
        const keywords = command.role === 'filter' ? undefined : [gist(command), wordsOf(command)].find(isNew);
        return keywords ? [keywords.slice(0, MAX_KEYWORDS)] : [];
      });
    })
    .slice(0, MAX_KEYWORD_SETS);
}

export function wordsOfCall(call: CallOrCommand): string[] {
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
function gist({ path, args }: ShellCommand): Keywords {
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
