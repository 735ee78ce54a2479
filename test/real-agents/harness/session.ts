import { mkdirSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { delimiter, dirname, resolve } from 'node:path';
import { execa } from 'execa';
import { BIN_FOLDER, type Driver, type Place } from './driver.ts';
import { type Intercept, type Model, startModel } from './model.ts';
import type { ModelRequest, Step } from './script.ts';

/** Only ends a hang. */
const TIME_LIMIT_MS = 170_000;

export interface SessionOptions {
  prompt?: string;
  /** Added to the agent's command line. */
  args?: string[];
  env?: Record<string, string>;
  intercept?: Intercept;
}

export interface Ending {
  stdout: string;
  stderr: string;
  exitCode?: number;
}

export interface Session extends Ending, Pick<Model, 'requests' | 'subagents' | 'asides'> {
  /** `notes[n]`: the `[unloop]` notes that the model first read after `n` steps, or ''. */
  notes: string[];
}

/** One headless session of a real agent. Throws unless it goes through the whole script and exits 0. */
export async function runSession(
  driver: Driver,
  place: Place,
  steps: Step[],
  { prompt = 'Do the task.', args = [], env, intercept }: SessionOptions = {},
): Promise<Session> {
  const model = await startModel(driver, place, steps, intercept);
  try {
    const launch = driver.prepare(place, model.url, prompt);
    const ending = await runProgram(driver.program, place, [...launch.args, ...args], { ...launch.env, ...env });
    if (ending.exitCode !== 0 || model.stepsLeft() > 0) {
      const output = `${ending.stdout.slice(-3000)}\n${ending.stderr.slice(-3000)}`;
      throw new Error(`${driver.name} exited ${ending.exitCode} with ${model.stepsLeft()} steps left:\n${output}`);
    }
    const { requests, subagents, asides } = model;
    return {
      ...ending,
      requests,
      subagents,
      asides,
      get notes() {
        return notesIn(requests);
      },
    };
  } finally {
    await model.close();
  }
}

/** Any command of a pinned CLI, such as `claude plugin validate`. */
export async function runProgram(
  program: string,
  place: Place,
  args: string[],
  env: Record<string, string> = {},
): Promise<Ending> {
  if (Object.values(networkInterfaces()).some((addresses) => addresses?.some(({ internal }) => !internal))) {
    throw new Error('Real agents may run only where the network is loopback alone. Use `npm run test:agents`.');
  }
  const { stdout, stderr, exitCode } = await execa(resolve(BIN_FOLDER, program), args, {
    cwd: place.project,
    env: { ...environmentOf(place), ...env },
    extendEnv: false,
    stdin: 'ignore',
    reject: false,
    timeout: TIME_LIMIT_MS,
  });
  return { stdout, stderr, exitCode };
}

/** Built from nothing, so that no key or setting of whoever runs the tests reaches an agent. */
export function environmentOf({ userHome }: Place): Record<string, string> {
  const PATH = [BIN_FOLDER, dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter);
  // In the machine's own temporary folder, agents leave files behind and trip over those of other users.
  const TMPDIR = `${userHome}-tmp`;
  mkdirSync(TMPDIR, { recursive: true });
  return {
    PATH,
    TMPDIR,
    CLAUDE_CODE_TMPDIR: TMPDIR,
    HOME: userHome,
    SHELL: '/bin/bash',
    LANG: 'C.UTF-8',
    NO_COLOR: '1',
  };
}

/** For each request of a conversation, the notes that the one before did not have. A note ends at a blank line. */
export function notesIn(requests: ModelRequest[]): string[] {
  const all = requests.map(({ text }) => text.match(/\[unloop\] (?:[^\n]|\n(?!\n))*/g) ?? []);
  return all.map((notes, index) => notes.slice(all[index - 1]?.length ?? 0).join('\n\n'));
}
