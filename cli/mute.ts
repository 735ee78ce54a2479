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
const LISTS = { rule: 'rules', lesson: 'lessons', command: 'commands' } as const;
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

async function run({ hint, ...rest }: MuteOptions): Promise<void> {
  if (hint !== undefined && rest.lesson !== undefined) throw new UsageError('Give --hint or --lesson, one at a time.');
  // Hints are muted in the list of lessons, which an older runtime keeps when it writes the file.
  const options = { ...rest, lesson: hint ?? rest.lesson };
  const document = openMutes(await currentWorkspace());
  const targets = KINDS.flatMap((kind) => (options[kind] === undefined ? [] : [{ kind, name: options[kind].trim() }]));
  if (options.lift && targets.length === 0)
    throw new UsageError('Say what to lift, with --rule, --lesson or --command.');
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
  if (!mutes[LISTS[kind]].includes(name)) mutes[LISTS[kind]].push(name);
}

function lift(mutes: Mutes, kind: Kind, name: string): void {
  if (!mutes[LISTS[kind]].includes(name)) throw new UserError(`The ${kind} "${name}" is not muted in this project.`);
  mutes[LISTS[kind]] = mutes[LISTS[kind]].filter((other) => other !== name);
}

function describeMutes(mutes: Mutes): string {
  const lines = KINDS.flatMap((kind) => mutes[LISTS[kind]].map((name) => `  ${kind.padEnd(8)} ${name}`));
  return lines.length > 0 ? ['Muted in this project:', ...lines].join('\n') : 'Nothing is muted in this project.';
}
