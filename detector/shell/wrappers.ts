export interface Unwrapped {
  /** The program and its arguments. */
  words: string[];
  wrappers: string[];
  /** The words of those wrappers that choose how the program runs, such as `.venv/bin/python -m`. */
  launch: string[];
  variables: Record<string, string>;
}

interface Wrapper {
  /** Its options that take a value. */
  valued?: string[];
  /** Words of its own before the wrapped command, such as a duration. */
  operands?: number;
  /** The word that ends its own, where there may be any number of them. */
  until?: string;
}

const MAX_WRAPPERS = 8;
const IDLE = /^(?:g?timeout|time|nice|stdbuf|env|exec)$/;
const ASSIGNMENT = /^([A-Za-z_]\w*)\+?=/;

/** Programs that only start another, by their first one or two words. */
const WRAPPERS = new Map<string, Wrapper>(
  Object.entries({
    'bun x': {},
    'bundle exec': {},
    bunx: {},
    'conda run': { valued: ['-n', '--name', '-p', '--prefix'] },
    corepack: {},
    'cross-env': {},
    doas: { valued: ['-u'] },
    env: { valued: ['-u', '--unset', '-C', '--chdir'] },
    exec: {},
    gtimeout: { valued: ['-k', '-s'], operands: 1 },
    'hatch run': {},
    'mise exec': { until: '--' },
    'mise x': { until: '--' },
    nice: { valued: ['-n'] },
    nohup: {},
    'npm exec': { valued: ['-p', '--package', '-w', '--workspace'] },
    npx: { valued: ['-p', '--package'] },
    'pdm run': {},
    'pipenv run': {},
    'pnpm dlx': {},
    'pnpm exec': {},
    'poetry run': {},
    'python -m': {},
    setsid: {},
    stdbuf: { valued: ['-i', '-o', '-e'] },
    sudo: { valued: ['-u', '-g', '--user'] },
    time: { valued: ['-f', '-o'] },
    timeout: { valued: ['-k', '-s', '--signal', '--kill-after'], operands: 1 },
    'uv run': { valued: ['--with', '--python', '-p', '--extra', '--group', '--project'] },
    uvx: { valued: ['--with', '--from'] },
    xargs: { valued: ['-n', '-I', '-P', '-L', '-d'] },
    'xvfb-run': { valued: ['-s', '-n'] },
    'yarn dlx': {},
    'yarn exec': {},
  }),
);

/** A program's name without folder, Windows extension or Python's version: `/usr/bin/python3.11` is `python`. */
export function programName(word: string): string {
  const name = word.slice(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1);
  return name.replace(/\.(?:exe|cmd|bat)$/i, '').replace(/^(python|pip)[\d.]{1,6}$/, '$1');
}

/** Takes variable prefixes and wrappers off the front of a command. */
export function unwrap(written: string[]): Unwrapped {
  const variables: [string, string][] = [];
  const wrappers: string[] = [];
  const launch: string[] = [];
  let start = 0;
  while (start < written.length) {
    const word = written[start] ?? '';
    const [prefix, name] = ASSIGNMENT.exec(word) ?? [];
    if (prefix && name) {
      variables.push([name, word.slice(prefix.length)]);
      start++;
      continue;
    }
    const wrapped = wrappers.length < MAX_WRAPPERS ? skipWrapper(written, start) : undefined;
    if (!wrapped) break;
    wrappers.push(wrapped.name);
    if (!IDLE.test(wrapped.name)) launch.push(...written.slice(start, wrapped.start));
    start = wrapped.start;
  }
  return { words: written.slice(start), wrappers, launch, variables: Object.fromEntries(variables) };
}

function skipWrapper(words: string[], at: number): { name: string; start: number } | undefined {
  const program = programName(words[at] ?? '');
  const name = WRAPPERS.has(program) ? program : `${program} ${words[at + 1]}`;
  const wrapper = WRAPPERS.get(name);
  if (!wrapper) return undefined;
  let start = at + (name === program ? 1 : 2);
  if (wrapper.until) start = Math.max(words.indexOf(wrapper.until, start), start);
  while (words[start]?.startsWith('-')) start += wrapper.valued?.includes(words[start] ?? '') ? 2 : 1;
  start += wrapper.operands ?? 0;
  return start < words.length ? { name, start } : undefined;
}
