import { headAndTail } from '../../text/index.ts';
import { commandsOf, type ShellCommand } from './commands.ts';
import type { Effect } from './effect.ts';

export interface ShellLine {
  commands: readonly ShellCommand[];
  /** What the line is run for: its last command that runs something, or else that changes, waits or looks. */
  subject?: ShellCommand;
  /** The weightiest among its commands: change, wait, run, look. */
  effect: Effect;
  /** Something that runs or changes may fail while the line exits 0, as before `| tail` or `|| true`. */
  hidesExitCode: boolean;
}

const MAX_LINE_LENGTH = 128 * 1024;
const BY_WEIGHT: Effect[] = ['change', 'wait', 'run', 'look'];
const BY_PURPOSE: Effect[] = ['run', 'change', 'wait', 'look'];

/** Signing, ignore lists, failures and lessons all ask about the same line in turn. */
let latest: { text: string; line: ShellLine } | undefined;

/** Reads any text as a shell line, without running or resolving anything. */
export function readShellLine(text: string): ShellLine {
  if (latest?.text !== text) latest = { text, line: describe(commandsOf(headAndTail(text, MAX_LINE_LENGTH))) };
  return latest.line;
}

/** Whether a command does more than look, wait or steer the shell. */
export function isActive({ effect }: ShellCommand): boolean {
  return effect === 'run' || effect === 'change';
}

function describe(commands: ShellCommand[]): ShellLine {
  const work = commands.filter(({ role }) => role === 'work');
  const has = (wanted: Effect): boolean => work.some(({ effect }) => effect === wanted);
  const purpose = BY_PURPOSE.find(has);
  const firstActive = commands.findIndex(isActive);
  return {
    commands,
    subject: work.findLast(({ effect }) => effect === purpose),
    effect: BY_WEIGHT.find(has) ?? 'look',
    hidesExitCode: firstActive >= 0 && commands.slice(firstActive, -1).some(({ joint }) => joint !== '&&'),
  };
}
