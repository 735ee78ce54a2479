import { Argument, Command, CommanderError } from 'commander';
import { AGENTS } from '../agents/index.ts';
import { errorCode, errorMessage, UsageError, UserError, VERSION } from '../config/index.ts';
import { addConfigCommand } from './config.ts';
import { addGateCommands } from './gate.ts';
import { addCurationCommands } from './lessons/curation.ts';
import { recordCheckout } from './lessons/follow.ts';
import { addLessonCommands } from './lessons.ts';
import { addMemoryCommands } from './memory.ts';
import { addMuteCommand } from './mute.ts';
import { addReflectCommand } from './reflect.ts';
import { addReplayCommand } from './replay.ts';
import { addReviewCommands } from './review.ts';
import { addScanCommand } from './scan.ts';
import { addSetupCommands } from './setup.ts';
import { addStatusCommand } from './status.ts';
import { warn } from './terminal.ts';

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
  program.hook('preAction', recordCheckout).hook('postAction', recordCheckout);
  addSetupCommands(program);
  addStatusCommand(program);
  addScanCommand(program);
  const lessons = addLessonCommands(program);
  addGateCommands(program);
  addMuteCommand(program);
  addConfigCommand(program);
  addReflectCommand(program);
  addCurationCommands(lessons);
  addMemoryCommands(program);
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

/** Listed here for `--help` alone: the entry file sends both commands straight to their own bundles. */
function addTransportCommands(program: Command): void {
  program
    .command('hook')
    .description("Answer one of an agent's hook payloads, read from stdin")
    .addArgument(new Argument('<agent>', 'the agent that sent it').choices(AGENTS.map(({ id }) => id)))
    .argument('[event]', "the event's name, for agents whose payloads lack it");
  program.command('serve').description('Run the MCP service on stdio; the agent starts and stops it');
}
