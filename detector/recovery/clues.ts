import * as z from 'zod/mini';
import { type Digester, digestSchema } from '../../config/index.ts';
import { firstAndLast } from '../../text/index.ts';
import type { FinishedCall } from '../call.ts';
import type { ShellCommand } from '../shell/commands.ts';
import { readShellLine } from '../shell/line.ts';
import { flag } from '../signature.ts';
import { editsCode, isEnvironmentFile } from './code-edits.ts';
import { JOBS } from './jobs.ts';
import { OBSTACLE_KINDS } from './kinds.ts';
import { type Obstacle, readObstacle } from './obstacle.ts';
import { stepOf } from './steps.ts';

const MAX_STEPS = 6;
const MAX_TOPICS = 2;
const SETS_UP_SHELL = /^(?:export|unset|source|\.)$/;

// Looks leave no clues, except those that can meet an obstacle or get past one.
const OFTEN_MISSING = /^(?:ack|ag|fd|file|hexdump|jq|lsof|netstat|objdump|pgrep|ps|rg|ss|strings|tree|xxd|yq)$/;
const NEEDS_ACCESS = ['docker', 'gh', 'helm', 'kubectl', 'podman'];
const STANDS_IN = /^(?:grep|find|od)$/;
const BASE_BRANCH = /^(?:origin\/)?(?:main|master|develop|trunk)(?:$|\.\.)/;

const stepSchema = z.object({
  job: z.optional(z.enum(JOBS)),
  task: z.optional(digestSchema),
  launch: z.optional(digestSchema),
  options: z.optional(digestSchema),
  operands: z.optional(digestSchema),
  topics: z.optional(z.array(digestSchema)),
});

export type StepClues = z.infer<typeof stepSchema>;

export const cluesSchema = z.object({
  /** The commands of a shell line that do something. */
  steps: z.optional(z.array(stepSchema)),
  editsCode: flag,
  /** `step` is the command to blame, where the output tells. */
  obstacle: z.optional(z.object({ kind: z.enum(OBSTACLE_KINDS), id: digestSchema, step: z.optional(z.number()) })),
});

/** What finding recoveries needs to know of a call, once its text is gone. */
type Clues = z.infer<typeof cluesSchema>;

interface JudgedCall extends FinishedCall {
  /** The detector's own verdict, which counts masked failures. */
  hasFailed: boolean;
}

export function cluesOf({ call, result, hasFailed }: JudgedCall, digest: Digester): Clues | undefined {
  if (result.status === 'skipped') return call.kind === 'shell' ? backgroundClues(call.command) : undefined;
  if (call.kind === 'shell') return shellClues(call.command, hasFailed ? result.output : undefined, digest);
  if (call.kind !== 'edit' || hasFailed) return undefined;
  const setsUp = call.edits.every(({ path }) => isEnvironmentFile(path));
  return setsUp ? { steps: [{ job: 'configure' }] } : { editsCode: true };
}

/** A server that was moved to the background can be a fix, though it proves nothing itself. */
function backgroundClues(line: string): Clues | undefined {
  const { subject } = readShellLine(line);
  return subject && stepOf(subject).job === 'serve' ? { steps: [{ job: 'serve' }] } : undefined;
}

function shellClues(line: string, failure: string | undefined, digest: Digester): Clues | undefined {
  const { commands } = readShellLine(line);
  const doing = firstAndLast(commands.filter(isStep), MAX_STEPS);
  const clues: Clues = commands.some(editsCode) ? { editsCode: true } : {};
  if (doing.length === 0) return clues.editsCode ? clues : gitLookClues(commands, failure, digest);
  clues.steps = doing.map((command) => digestStep(command, digest));
  if (failure === undefined) return clues;
  const obstacle = readObstacle(failure);
  // Some words are too general to tell two commands' failures apart.
  const isTelling = obstacle.phrase !== undefined && obstacle.kind !== 'timeout';
  const identity = isTelling ? obstacle.identity : `${clues.steps.at(-1)?.task} ${obstacle.identity}`;
  return { ...clues, obstacle: { kind: obstacle.kind, id: digest(identity), step: blame(obstacle, doing) } };
}

/** A setting can make git refuse even a look, and then any look that works shows that it was mended. */
function gitLookClues(
  commands: readonly ShellCommand[],
  failure: string | undefined,
  digest: Digester,
): Clues | undefined {
  if (!commands.some(({ program }) => program === 'git')) return undefined;
  const steps = [{ task: digest('git') }];
  if (failure === undefined) return { steps };
  const { kind, identity } = readObstacle(failure);
  return kind === 'setting' ? { steps, obstacle: { kind, id: digest(identity) } } : undefined;
}

function isStep(command: ShellCommand): boolean {
  const { role, effect, program, path, args } = command;
  if (role === 'steering') return SETS_UP_SHELL.test(path);
  if (effect === 'wait' || args.includes('--help')) return false;
  if (args.includes('--version')) return true;
  if (effect !== 'look') return program === 'git' || !editsCode(command);
  if (program === 'git') return args.some((arg) => BASE_BRANCH.test(arg));
  return NEEDS_ACCESS.includes(program) || OFTEN_MISSING.test(program) || (role === 'work' && STANDS_IN.test(program));
}

function digestStep(command: ShellCommand, digest: Digester): StepClues {
  const { job, task, launch, options, operands, topics } = stepOf(command);
  const about = topics.length > 0 && { topics: topics.slice(-MAX_TOPICS).map((topic) => digest(topic)) };
  if (STANDS_IN.test(command.program)) return { job };
  // Asking for a version shows whether a program is there, and does no job.
  if (command.args.includes('--version')) return { task: digest(task) };
  if (NEEDS_ACCESS.includes(command.program) && command.effect === 'look') return { task: digest(task) };
  if (OFTEN_MISSING.test(command.program)) return { job, task: digest(task), ...about };
  const step: StepClues = { job, task: digest(task), launch: digest(launch), ...about };
  if (options) step.options = digest(options);
  if (operands) step.operands = digest(operands);
  return step;
}

/** The command that the output names, if it names one. */
function blame({ name }: Obstacle, commands: ShellCommand[]): number | undefined {
  const at = commands.findIndex(({ program, words }) => program === name || words.some((word) => word === name));
  return at < 0 ? undefined : at;
}
