import { Command, CommanderError } from 'commander';
import { errorCode, errorMessage, UsageError, UserError } from '../config/errors.ts';
import { VERSION } from '../config/runtime.ts';
import { addGateCommands } from './gate.ts';
import { addLearningCommands } from './learning.ts';
import { addLessonCommands } from './lessons.ts';
import { addMuteCommand } from './mute.ts';
import { addReplayCommand } from './replay.ts';
import { addReviewCommands } from './review.ts';
import { addScanCommand } from './scan.ts';
import { addSetupCommands } from './setup.ts';
import { addStatusCommand } from './status.ts';
import { warn } from './terminal.ts';
import { addTidyCommands } from './tidy.ts';
import { addTransportCommands } from './transports.ts';

const EXIT_FAILURE = 1;
const EXIT_USAGE = 2;

export async function main(args: readonly string[]): Promise<void> {
  // The reader has had enough, as with `unloop lessons list | head`.
  process.stdout.on('error', (error) => process.exit(errorCode(error) === 'EPIPE' ? 0 : EXIT_FAILURE));
  try {
    await createProgram().parseAsync(args, { from: 'user' });
  } catch (error) {
    process.exitCode = report(error);
  }
}

function createProgram(): Command {
  const program = new Command('unloop')
    .description('Stops coding agents from solving the same problem twice.')
    .version(VERSION)
    .showHelpAfterError('Add --help to see the usage.')
    .exitOverride();
  addSetupCommands(program);
  addStatusCommand(program);
  addScanCommand(program);
  const lessons = addLessonCommands(program);
  addGateCommands(program);
  addMuteCommand(program);
  addLearningCommands(program);
  addTidyCommands(program, lessons);
  addReviewCommands(program);
  addReplayCommand(program);
  addTransportCommands(program);
  return program;
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_USAGE;
  const isExpected = error instanceof UserError || errorCode(error) !== undefined;
  warn(!isExpected && error instanceof Error && error.stack ? error.stack : errorMessage(error));
  return error instanceof UsageError ? EXIT_USAGE : EXIT_FAILURE;
}
