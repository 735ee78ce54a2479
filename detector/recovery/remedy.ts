import { posix } from 'node:path';
import { INTERPRETERS } from '../shell/programs.ts';
import { programName } from '../shell/wrappers.ts';

/** One difference between a call that failed and the call that got past it. */
export type Adjustment =
  | { kind: 'set'; name: string; value: string }
  | { kind: 'unset'; name: string }
  /** `example` is the command that worked, where leaving out an operand changed its shape. */
  | { kind: 'drop'; arg: string; example?: string }
  /** `replaces` is the argument whose place it took, which is the same option where only the value is new. */
  | { kind: 'add'; arg: string; replaces?: string; isNewValue?: boolean }
  /** Another program, script or launcher. A wrapper that comes or goes has an empty `from` or `to`. */
  | { kind: 'start'; from: string; to: string }
  | FolderAdjustment
  /** Paths without the folder that the command runs in. */
  | { kind: 'relative'; prefix: string }
  /** What a name that the command refused has to start with, such as a workspace's `shop-`. */
  | { kind: 'prefix'; prefix: string }
  /** What a commit's message has to start with. */
  | { kind: 'message'; mark: 'type' | 'ticket'; prefix: string }
  | { kind: 'step'; command: string; folder?: string }
  /** An edit to a file of local settings, such as `.env`. */
  | { kind: 'edit'; path: string }
  /** Syntax that this shell refuses. */
  | { kind: 'rewrite'; from: string; to: string }
  /** Quotes around an argument that this shell took for a pattern. */
  | { kind: 'quote' }
  | { kind: 'unsandboxed' };

export interface FolderAdjustment {
  kind: 'folder';
  /** From the repository's root. */
  path: string;
  /** It holds the files that the command was given, so for other files it may be another. */
  holdsFiles?: boolean;
  /** It is one of a monorepo's packages, so another task may be in another. */
  isPackage?: boolean;
  /** The agent reported this very folder for the failure, so its shell was elsewhere. */
  needsCd?: boolean;
}

export interface Remedy {
  /** The command that failed, without its arguments, such as `pnpm test`. */
  for: string;
  /** The one that matters most is first. */
  changes: Adjustment[];
}

const PLAIN_LAUNCHER = /^(?:\w+=\S* )*(?:(?:npx|bunx|p?npm|yarn|bun)(?: (?:-F|--filter)[ =]\S+)?(?: run| exec)? )?/;

/** Equal for changes that do the same, whatever value or spelling they had that day. Recoveries vote by it. */
export function changeKey(change: Adjustment): string {
  return `${change.kind} ${subjectOf(change)}`;
}

/** Leaving an argument out wins votes of its own, and needs no words where another takes its place. */
export function withoutReplaced(changes: readonly Adjustment[]): Adjustment[] {
  return changes.filter(
    (change) => change.kind !== 'drop' || !changes.some((one) => one.kind === 'add' && one.replaces === change.arg),
  );
}

function subjectOf(change: Adjustment): string {
  switch (change.kind) {
    case 'set':
    case 'unset':
      return change.name;
    case 'drop':
    case 'add':
      return change.arg.replace('=', ' ').replace(/ \d+[a-z]{0,2}$/i, '');
    case 'prefix':
      return change.prefix;
    case 'message':
      return change.mark;
    case 'start':
      return change.to === '' ? `without ${change.from}` : startKey(change.from, change.to);
    case 'folder':
      return change.path;
    case 'step':
      return stepKey(change.command);
    case 'edit':
      return change.path;
    case 'rewrite':
      return change.from;
    default:
      return '';
  }
}

/** The first program, script or folder that it brings in. A launcher or interpreter counts only where nothing else is new. */
function startKey(from: string, to: string): string {
  const [before = [], after = []] = [from, to].map((head) => head.replace(PLAIN_LAUNCHER, '').split(' '));
  const news = after.filter((word) => word !== '' && !word.startsWith('-') && !before.includes(word));
  const word = news.find((one) => !INTERPRETERS.has(programName(one)) || one.includes('/')) ?? news[0];
  if (!word) return to;
  const name = programName(word);
  const isSameProgram = INTERPRETERS.has(name) || before.some((one) => programName(one) === name);
  return word.includes('/') && isSameProgram ? posix.dirname(word) : posix.basename(word);
}

/** Without its launcher, its files, and the value that it gives a setting. */
function stepKey(command: string): string {
  return command
    .replace(PLAIN_LAUNCHER, '')
    .replace(/^(git config) (?:--\S+ )*(\S+) .*/, '$1 $2')
    .replace(/^(export \w+)=.*/, '$1')
    .replace(/ -w\b/, ' --write')
    .replace(/ (?:<files>|\.(?= |$))/g, '');
}
