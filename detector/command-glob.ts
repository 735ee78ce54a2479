import type { ShellCommand } from './shell/commands.ts';
import { readShellLine } from './shell/line.ts';
import { programName, unwrap } from './shell/wrappers.ts';

const MAX_PREFIX_WORDS = 16;

/** Every trigger of every lesson asks about the same line in turn. */
let latest: { line: string; forms: string[] } | undefined;

/** Whether a glob matches a shell line, or any one command of a compound line. Only `*` is special. */
export function matchesCommand(globs: readonly string[], line: string): boolean {
  if (globs.length === 0) return false;
  if (latest?.line !== line) {
    latest = { line, forms: [...new Set([line.trim(), ...readShellLine(line).commands.flatMap(formsOf)])] };
  }
  const { forms } = latest;
  return globs.some((glob) => forms.some((form) => matchesGlob(glob, form)));
}

/** A command as written, and from each of its variable prefixes and wrappers on, down to the bare program. */
function formsOf({ text, words, program, args }: ShellCommand): string[] {
  const prefixes = Math.min(words.length - args.length, MAX_PREFIX_WORDS);
  const starts = Array.from({ length: prefixes }, (_, start) => start).filter(
    (start) => start === 0 || start === prefixes - 1 || startsCommand(words.slice(start), program),
  );
  return [text, ...starts.map((start) => words.slice(start).join(' ')), [program, ...args].join(' ')];
}

function startsCommand(words: string[], program: string): boolean {
  return programName(unwrap(words).words[0] ?? '') === program;
}

/** An ordered substring search, which cannot backtrack as a compiled pattern would. */
function matchesGlob(glob: string, text: string): boolean {
  const [head = '', ...middle] = glob.split('*');
  const tail = middle.pop();
  if (tail === undefined) return text === head;
  if (!text.startsWith(head)) return false;
  let position = head.length;
  for (const part of middle) {
    const found = text.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return text.length - tail.length >= position && text.endsWith(tail);
}
