import { SHELLS } from '../shell/programs.ts';
import { parseStatements } from '../shell/syntax.ts';
import { LITERAL_DOLLAR } from '../shell/word.ts';
import { programName, unwrap } from '../shell/wrappers.ts';

/** A simple command with every word accounted for. A shell line's usual reading passes over what it cannot use. */
export interface Command {
  variables: [name: string, value: string][];
  /** Such as `npx`, `sudo` or `docker compose exec`. */
  launchers: string[];
  /** The launchers' own words, options included. */
  lead: string[];
  /** The program as written. */
  path: string;
  program: string;
  args: string[];
  writes: string[];
  input?: string;
  /** It follows `||`. */
  isFallback: boolean;
}

const MAX_NESTING = 3;
const ASSIGNMENT = /^[A-Za-z_]\w*\+?=/;
const CONTAINER = /^(?:docker|podman)(?:[ -]compose(?: -f \S+)? (?:exec|run)| exec)(?= )/;
const CONTAINER_OPTION_WITH_VALUE = /^(?:-[euvw]|--(?:env|user|volume|workdir|entrypoint))$/;
const IN_PACKAGE =
  /^(?:pnpm|npm|yarn)(?: -r| (?:-[CFw]|--(?:filter|dir|workspace|prefix|cwd))[ =]\S+)+ exec(?: --)?(?= )/;
/** Launchers that choose a toolchain or trim the output. */
const TOOLCHAIN =
  /^(?:(?:mise (?:exec|x)(?: [\w.@]+)?|fnm exec|dotenv|devbox run) --|(?:asdf|rbenv|pyenv) exec|direnv exec \.|nix develop (?:-c|--command)|(?:pixi|rye) run|py -m|xcrun|fvm|rtk(?: proxy)?|command(?! -))(?= )/;
export const SCRIPT_FILE = /\.(?:[a-z]?sh|py|[cm]?[jt]s|rb|php|pl)$/;
const RUNS_FILE = /^(?:bash|sh|zsh|python|py|node|tsx|ts-node|bun|ruby|php|perl)$/;

export function readCommands(line: string, nesting = 0): Command[] {
  const statements = parseStatements(line);
  return statements.flatMap(({ words, writes, input }, index) => {
    const command = { ...launched(words), writes, input, isFallback: statements[index - 1]?.joint === '||' };
    const [option = '', script = '', ...rest] = command.args;
    const isInline = SHELLS.has(command.path) && /^-[el]?c$/.test(option) && rest.length === 0;
    if (!isInline || nesting >= MAX_NESTING) return command;
    // The shell stays as a command that runs nothing, so that its launchers and redirects are judged too.
    const inner = readCommands(script.replaceAll(LITERAL_DOLLAR, '$'), nesting + 1);
    return [{ ...command, path: '', program: '', args: [] }, ...inner];
  });
}

function launched(written: string[]): Omit<Command, 'writes' | 'input' | 'isFallback'> {
  const launchers: string[] = [];
  let words = written;
  for (let depth = 0; depth < MAX_NESTING; depth++) {
    const bare = unwrap(words);
    const { name, length } = otherLauncher(bare.words);
    launchers.push(...bare.wrappers, ...(name ? [name] : []));
    words = bare.words.slice(length);
  }
  const before = written.slice(0, written.length - words.length);
  const [path = '', ...args] = words;
  const isCompose = path === 'docker-compose' || path === 'podman-compose';
  return {
    variables: before.filter(isAssignment).map(toVariable),
    launchers,
    lead: before.filter((word) => !isAssignment(word)),
    path,
    program: isCompose || path === 'podman' ? 'docker' : programName(path),
    args: isCompose ? ['compose', ...args] : args,
  };
}

function otherLauncher(words: string[]): { name?: string; length: number } {
  const [first = '', second = ''] = words;
  if (RUNS_FILE.test(programName(first)) && SCRIPT_FILE.test(second) && !second.startsWith('-'))
    return { name: programName(first), length: 1 };
  const start = words.map((word) => word.replace(/\s/g, '_')).join(' ');
  const container = CONTAINER.exec(start)?.[0];
  const inPackage = IN_PACKAGE.exec(start)?.[0];
  const name = container ?? TOOLCHAIN.exec(start)?.[0];
  if (inPackage) return { name: `${first} exec`, length: inPackage.split(' ').length };
  let length = name?.split(' ').length ?? 0;
  if (container) {
    while (words[length]?.startsWith('-')) length += CONTAINER_OPTION_WITH_VALUE.test(words[length] ?? '') ? 2 : 1;
    length++;
  }
  return length < words.length ? { name, length } : { length: 0 };
}

export function isAssignment(word: string): boolean {
  return ASSIGNMENT.test(word);
}

export function toVariable(word: string): [name: string, value: string] {
  const at = word.indexOf('=');
  return [word.slice(0, at), word.slice(at + 1)];
}
