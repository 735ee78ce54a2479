import { Argument, type Command } from 'commander';
import { AGENTS } from '../agents/index.ts';

/** Listed here for `--help` alone: the entry file sends both commands straight to their own bundles. */
export function addTransportCommands(program: Command): void {
  program
    .command('hook')
    .description("Answer one of an agent's hook payloads, read from stdin")
    .addArgument(new Argument('<agent>', 'the agent that sent it').choices(AGENTS.map(({ id }) => id)))
    .argument('[event]', "the event's name, for agents whose payloads lack it");
  program.command('serve').description('Run the MCP service on stdio; the agent starts and stops it');
}
