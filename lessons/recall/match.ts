import { type Call, matchesCommand, type Result, readShellLine } from '../../detector/index.ts';
import { comparable, headAndTail } from '../../text/index.ts';
import type { FrontMatter, Trigger } from '../file/index.ts';

/** Of a longer output, this much of each end is searched. Agents show their models less. */
const END_CHARACTERS = 32 * 1024;

/** `go: command not found` is about `go`, and not about `cargo`. */
const NAMES_PROGRAM = /^[\w.+-]+: (?:command )?not found/;

export interface FailedCall {
  /** Absent for a tool other than the shell. */
  command?: string;
  output: string;
}

export function failureOf({ call, result }: { call?: Call; result: Result }): FailedCall {
  return { command: call?.kind === 'shell' ? call.command : undefined, output: result.output };
}

/** The lessons that a failure triggers, the most specific trigger first. */
export function matchLessons<T extends Pick<FrontMatter, 'when' | 'unless'>>(
  lessons: readonly T[],
  failure: FailedCall,
): T[] {
  const output = searchable(failure.output);
  return lessons
    .flatMap((lesson) => {
      const score = lesson.when === 'always' ? 0 : specificity(lesson.when, failure.command, output);
      return score > 0 && !isExempt(lesson, failure.command) ? { lesson, score } : [];
    })
    .sort((a, b) => b.score - a.score)
    .map(({ lesson }) => lesson);
}

function isExempt({ when, unless }: Pick<FrontMatter, 'when' | 'unless'>, command = ''): boolean {
  if (!unless || when === 'always') return false;
  return when.commands.length > 0 ? !guardsCommand(when.commands, unless, command) : matchesCommand(unless, command);
}

/** Each command of a line is judged by itself: one that may pass does not let the others through. */
export function guardsCommand(globs: readonly string[], unless: readonly string[], line: string): boolean {
  if (!globs.some((glob) => matchesGlob(glob, line))) return false;
  const isGuarded = (among: readonly string[], text: string): boolean =>
    matchesCommand(among, text) && !matchesCommand(unless, text);
  // Only a glob such as `curl * | sh` is meant to reach from one command into the next.
  const spanning = globs.filter((glob) => /[|&;<>]/.test(glob));
  return isGuarded(spanning, line) || readShellLine(line).commands.some(({ text }) => isGuarded(globs, text));
}

/** Of each trigger, what a failure must have one of: its errors, or else the longest word of each of its globs. */
export function keywordsOf(triggers: readonly Trigger[]): Trigger {
  const globs = triggers.flatMap(({ commands, errors }) => (errors.length > 0 ? [] : commands));
  return {
    errors: [...new Set(triggers.flatMap(({ errors }) => errors.map(comparable)))],
    commands: [...new Set(globs.map((glob) => wordsOf(glob).reduce((a, b) => (b.length > a.length ? b : a))))],
  };
}

export function hasKeyword({ errors, commands }: Trigger, { command, output }: FailedCall): boolean {
  const text = searchable(output);
  return errors.some((error) => text.includes(error)) || commands.some((word) => command?.includes(word));
}

/** The characters that the trigger and the failure have in common; 0 when it does not match. An error says more. */
function specificity({ commands, errors }: Trigger, command: string | undefined, output: string): number {
  const phrase = longest(errors, (error) => says(output, comparable(error) || '\n'));
  if (errors.length > 0 && phrase === 0) return 0;
  const glob = command === undefined ? 0 : longest(commands, (candidate) => matchesGlob(candidate, command));
  return commands.length > 0 && glob === 0 ? 0 : 4 * phrase + glob;
}

/** Whether a comparable text holds a comparable phrase. */
export function says(output: string, phrase: string): boolean {
  if (!output.includes(phrase)) return false;
  return (
    !NAMES_PROGRAM.test(phrase) ||
    output.split(phrase).some((lead, index, { length }) => index < length - 1 && !/[\w-]/.test(lead.slice(-1)))
  );
}

/** Looking for the glob's words first spares most lessons the reading of the command line. */
function matchesGlob(glob: string, command: string): boolean {
  return wordsOf(glob).every((word) => command.includes(word)) && matchesCommand([glob], command);
}

function wordsOf(glob: string): string[] {
  return glob.split(/[*\s]/);
}

function longest(entries: readonly string[], matches: (entry: string) => boolean): number {
  let length = 0;
  for (const entry of entries) if (entry.length > length && matches(entry)) length = entry.length;
  return length;
}

function searchable(output: string): string {
  return comparable(headAndTail(output, 2 * END_CHARACTERS, '\n…\n'));
}
