import { type Command, Option } from 'commander';
import { AGENTS, findAgent } from '../agents/index.ts';
import { UsageError } from '../config/index.ts';
import { replay } from '../hooks/index.ts';
import { counted } from '../text/index.ts';
import { print, warn } from './terminal.ts';
import { currentWorkspace } from './workspace.ts';

export function addReplayCommand(program: Command): void {
  const agents = AGENTS.map(({ id }) => id);
  program
    .command('replay')
    .description('Run recorded hook payloads through the live pipeline, on throwaway state')
    .argument('<file>', 'payloads, one a line; - for stdin')
    .addOption(new Option('--agent <agent>', 'the agent that sent them').choices(agents).makeOptionMandatory())
    .option('--json', 'print one line for each input line: the reply, or null')
    .action(run);
}

async function run(file: string, options: { agent: string; json?: boolean }): Promise<void> {
  const agent = findAgent(options.agent);
  if (!agent) throw new UsageError(`Unknown agent ${options.agent}`);
  let payloads = 0;
  let replies = 0;
  let hasCalls = false;
  for await (const { line, reply, answer, isCall, problem } of replay(file, agent, (await currentWorkspace()).host)) {
    if (problem) warn(`${file}: line ${line} ${problem}`);
    if (options.json) process.stdout.write(`${JSON.stringify(reply ?? null)}\n`);
    else if (answer) print(`line ${line}: ${answer.refusal ?? answer.toModel ?? answer.toUser}`);
    payloads++;
    if (isCall) hasCalls = true;
    if (answer) replies++;
  }
  if (payloads > 0 && !hasCalls && replies === 0)
    warn(`${file} holds no tool call in the form that ${agent.title} sends; check --agent`);
  if (!options.json) print(`${counted(payloads, 'line')} replayed, ${counted(replies, 'reply', 'replies')}.`);
}
