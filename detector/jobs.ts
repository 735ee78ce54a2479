import type { Call, Result } from './call.ts';
import { judge, TIMED_OUT } from './failure/verdict.ts';
import { isCheck, isServer, verbOf } from './shell/effect.ts';
import { readShellLine } from './shell/line.ts';

// A job is a command that is still running when its call returns.

/** How a job ended, as a later event tells it. */
export interface JobEnd {
  job: string;
  exitCode: number;
  /** Absent when it could not be read. */
  output?: string;
}

/** SIGHUP, SIGINT, SIGKILL, SIGTERM, and the code that Claude Code gives a command whose shell was killed. */
const STOPPED = [129, 130, 137, 143, 144];
const RUNS_UNTIL_STOPPED =
  /^(?:start|preview|watch|up|serve|server|(?:dev|serve|watch|start):\S+|--watch(?:All)?|--follow|port-forward|http\.server|http-server|nodemon|vite|uvicorn|gunicorn|redis-server|mongod|mysqld|postgres|dockerd|Xvfb)$/;

/** A call that returned at once, or after a wait that is no limit. It says nothing until the job ends. */
export function inBackground(job: string, output: string): Result {
  return { status: 'skipped', output, job };
}

/** A call that reached its time limit and was left to run. That is a timeout, unless it was never meant to end. */
export function pastTimeLimit(call: Call, job: string, output: string): Result {
  if (isMeantToRunOn(call, output)) return inBackground(job, output);
  return { status: 'failed', output: `Command timed out\n${output}`, job };
}

/** Undefined for a job that was stopped from outside: a timeout then stays one, and a server has not failed. */
export function resultOfJob({ job, exitCode, output = '' }: JobEnd): Result | undefined {
  return STOPPED.includes(exitCode) ? undefined : { status: exitCode === 0 ? 'ok' : 'failed', exitCode, output, job };
}

function isMeantToRunOn(call: Call, output: string): boolean {
  if (call.kind !== 'shell') return false;
  const { commands, subject } = readShellLine(call.command);
  // A test runner that watches is the classic hang.
  if (commands.some(isCheck)) return false;
  const words = subject && !subject.args.includes('build') ? [subject.program, verbOf(subject), ...subject.args] : [];
  if (commands.some(isServer) || words.some((word) => RUNS_UNTIL_STOPPED.test(word ?? ''))) return true;
  return judge(call, { status: 'failed', exitCode: TIMED_OUT, output }) === undefined;
}
