import { posix } from 'node:path';
import { firstAndLast } from '../../text/index.ts';
import { type Effect, effectOf, type Invocation, isCheck } from './effect.ts';
import { FILTERS, LOOKS, SHELLS, STEERING } from './programs.ts';
import { type Joint, parseStatements, type Statement } from './syntax.ts';
import { LITERAL_DOLLAR } from './word.ts';
import { programName, unwrap } from './wrappers.ts';

export interface ShellCommand extends Invocation {
  /** As written, with quotes, variable prefixes, wrappers and redirects. */
  text: string;
  /** Its words without quotes, variable prefixes and wrappers included. */
  words: string[];
  /** The program as written, such as `./gradlew`. */
  path: string;
  /** Such as `timeout`, `npx` or `python -m`, outermost first. */
  wrappers: string[];
  /** Those of them that choose how it runs, as written and with their options. */
  launch: string[];
  /** Its own prefixes, and what the line has exported before it. */
  variables: Record<string, string>;
  /** Where `cd` has led by then: absolute, or relative to the call's folder. */
  directory: string;
  /** `filter` reshapes a pipe's output, `steering` is `cd`, `export`, `true` and the like. */
  role: 'work' | 'filter' | 'steering';
  effect: Effect;
  joint: Joint;
}

interface Scope {
  /** One for each enclosing subshell, outermost first. */
  directories: string[];
  known: Map<string, string>;
  exported: Record<string, string>;
  nesting: number;
}

const MAX_COMMANDS = 200;
const MAX_NESTING = 3;
const MAX_SUBSHELLS = 16;
const MAX_EXPORTS = 32;
/** A longer value is not expanded, so that `A=$A$A` cannot grow without end. */
const MAX_VALUE_LENGTH = 256;
const KEYWORD = /^(?:!|\{|\}|do|done|elif|else|esac|fi|if|then|until|while)$/;
const OPENS_BLOCK = /^(?:case|for|function|select)$/;
const VARIABLE = /\$(?:(\w+)|\{(\w+)\})/g;
const DISCARDED = /^(?:\/dev\/|nul$|\$null$)/i;

/** The commands of a line in order, with those inside `bash -c` in its place. */
export function commandsOf(line: string): ShellCommand[] {
  return readCommands(line, { directories: ['.'], known: new Map(), exported: {}, nesting: 0 });
}

function readCommands(line: string, scope: Scope): ShellCommand[] {
  const statements = firstAndLast(parseStatements(line), MAX_COMMANDS);
  const commands = statements.flatMap((statement, index) => {
    const command = toCommand(statement, statements[index - 1]?.joint === '|', scope);
    if (!command) return [];
    if (command.role === 'steering') steer(command, scope);
    return innerCommands(command, scope) ?? capturedCheck(command, scope) ?? [command];
  });
  return firstAndLast(commands, MAX_COMMANDS);
}

function toCommand(statement: Statement, isPiped: boolean, scope: Scope): ShellCommand | undefined {
  const start = statement.words.findIndex((word) => !KEYWORD.test(word));
  if (start < 0 ? statement.words.length > 0 : OPENS_BLOCK.test(statement.words[start] ?? '')) return undefined;
  const words = statement.words.slice(start).map((word) => expand(word, scope));
  const { words: bare, wrappers, launch, variables } = unwrap(words);
  const [path = '', ...args] = bare;
  const program = programName(path);
  const teed = program === 'tee' ? args.filter((arg) => !arg.startsWith('-')) : [];
  const writes = [...statement.writes.map((word) => expand(word, scope)), ...teed].filter((to) => !DISCARDED.test(to));
  const invocation = { program, args, writes, input: statement.input };
  const steers = path === '' || STEERING.has(path);
  // `bin/test` is the project's own program, whatever the system's `test` does.
  const isOwn = /^[^/].*\//.test(path) && LOOKS.has(program);
  const effect = steers ? 'look' : isOwn ? 'run' : effectOf(invocation);
  const filters = isPiped && FILTERS.has(program) && effect === 'look' && !wrappers.includes('xargs');
  return {
    program,
    args,
    writes,
    input: statement.input,
    text: statement.text,
    words,
    path,
    wrappers,
    launch,
    variables: { ...scope.exported, ...variables },
    directory: enter(scope, Math.min(statement.depth, MAX_SUBSHELLS)),
    role: steers ? 'steering' : filters ? 'filter' : 'work',
    effect,
    joint: statement.joint,
  };
}

function expand(word: string, { known }: Scope): string {
  const expanded =
    known.size > 0 ? word.replace(VARIABLE, (whole, plain, braced) => known.get(plain ?? braced) ?? whole) : word;
  return expanded.replaceAll(LITERAL_DOLLAR, '$');
}

function enter({ directories }: Scope, depth: number): string {
  directories.splice(depth + 1);
  const directory = directories.at(-1) ?? '.';
  while (directories.length <= depth) directories.push(directory);
  return directory;
}

function steer({ path, args, words, directory }: ShellCommand, scope: Scope): void {
  if (path === 'cd' || path === 'pushd') {
    const target = (args.find((arg) => !/^[-/][A-Za-z-]$/.test(arg)) ?? args[0] ?? '~').replaceAll('\\', '/');
    const next = /^(?:[/~$]|[A-Za-z]:)/.test(target) ? target : posix.join(directory, target);
    scope.directories.splice(-1, 1, next.slice(-MAX_VALUE_LENGTH));
  }
  if (path !== '' && path !== 'export') return;
  for (const [name, value] of Object.entries(unwrap(path === '' ? words : args).variables)) {
    if (value.length <= MAX_VALUE_LENGTH) scope.known.set(name, value);
    if (path === 'export' && Object.keys(scope.exported).length < MAX_EXPORTS) scope.exported[name] = value;
  }
}

function innerCommands(command: ShellCommand, { nesting }: Scope): ShellCommand[] | undefined {
  if (!SHELLS.has(command.program) || nesting >= MAX_NESTING) return undefined;
  const option = command.args.findIndex((arg) => /^-[a-z]{0,4}c$/.test(arg));
  const script = option < 0 ? undefined : command.args[option + 1];
  if (!script) return undefined;
  const scope = { directories: [command.directory], known: new Map(), exported: { ...command.variables } };
  const inner = readCommands(script, { ...scope, nesting: nesting + 1 });
  return inner.map((one, index) => ({
    ...one,
    wrappers: [...command.wrappers, `${command.program} -c`, ...one.wrappers],
    launch: [...command.launch, ...one.launch],
    joint: index === inner.length - 1 ? command.joint : one.joint,
  }));
}

/** In `out=$(npm test); echo "$out"` the check is what the line is run for. */
function capturedCheck({ path, words, directory }: ShellCommand, scope: Scope): ShellCommand[] | undefined {
  const script = path === '' && scope.nesting < MAX_NESTING && /^\w+=\$\((.*)\)$/s.exec(words[0] ?? '')?.[1];
  if (!script) return undefined;
  const inner = readCommands(script, { ...scope, directories: [directory], nesting: scope.nesting + 1 });
  return inner.some(isCheck) ? inner : undefined;
}
