import type { Command } from 'commander';
import { UsageError, UserError } from '../config/index.ts';
import { RULE_NAMES } from '../detector/index.ts';
import { CORRECTION_RULE, type Mutes, openMutes } from '../hooks/index.ts';
import { print, printJson } from './terminal.ts';
import { currentWorkspace } from './workspace.ts';

interface MuteOptions {
  rule?: string;
  lesson?: string;
  hint?: string;
  command?: string;
  lift?: boolean;
  json?: boolean;
}

const RULES: readonly string[] = [...RULE_NAMES, CORRECTION_RULE];
const HINT_NAME = /^hint-[0-9a-f]{8}$/;
// Hints are muted in the list of lessons, which an older runtime keeps when it writes the file.
const LISTS = { rule: 'rules', lesson: 'lessons', hint: 'lessons', command: 'commands' } as const;
type Kind = keyof typeof LISTS;
const KINDS = Object.keys(LISTS) as Kind[];

export function addMuteCommand(program: Command): void {
  program
    .command('mute')
    .description('Silence a rule, lesson, hint or command pattern in this project; with none, list the mutes')
    .option('--rule <name>', `a rule: ${RULES.join(', ')}`)
    .option('--lesson <name>', 'a lesson')
    .option('--hint <name>', 'a hint, by the name that `status` shows')
    .option('--command <glob>', 'shell commands, such as "npm run e2e*"')
    .option('--lift', 'lift the mute instead')
    .option('--json', 'print the mutes as JSON')
    .action(run);
}

async function run(options: MuteOptions): Promise<void> {
  const document = openMutes(await currentWorkspace());
  const targets = KINDS.flatMap((kind) => (options[kind] === undefined ? [] : [{ kind, name: options[kind].trim() }]));
  if (options.lift && targets.length === 0)
    throw new UsageError('Say what to lift, with --rule, --lesson, --hint or --command.');
  if (targets.length > 0) {
    document.update((mutes) => {
      for (const { kind, name } of targets) (options.lift ? lift : add)(mutes, kind, name);
    });
  }
  if (options.json) printJson(document.read());
  else print(describeMutes(document.read()));
}

function add(mutes: Mutes, kind: Kind, name: string): void {
  if (name === '') throw new UsageError(`--${kind} needs a value.`);
  if (kind === 'rule' && !RULES.includes(name)) {
    throw new UsageError(`There is no rule named "${name}". The rules are ${RULES.join(', ')}.`);
  }
  if (kind === 'hint' && !HINT_NAME.test(name)) {
    throw new UsageError(`"${name}" is not a hint's name. \`unloop status\` shows them, such as hint-3b67d62c.`);
  }
  if (!mutes[LISTS[kind]].includes(name)) mutes[LISTS[kind]].push(name);
}

function lift(mutes: Mutes, kind: Kind, name: string): void {
  if (!mutes[LISTS[kind]].includes(name)) throw new UserError(`The ${kind} "${name}" is not muted in this project.`);
  mutes[LISTS[kind]] = mutes[LISTS[kind]].filter((other) => other !== name);
}

function describeMutes({ rules, lessons, commands }: Mutes): string {
  const row = (kind: Kind, name: string): string => `  ${kind.padEnd(8)} ${name}`;
  const lines = [
    ...rules.map((name) => row('rule', name)),
    ...lessons.map((name) => row(HINT_NAME.test(name) ? 'hint' : 'lesson', name)),
    ...commands.map((name) => row('command', name)),
  ];
  return lines.length > 0 ? ['Muted in this project:', ...lines].join('\n') : 'Nothing is muted in this project.';
}
