import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import { describeIssues, parseLenientJson, readTextFile, UsageError, UserError } from '../config/index.ts';
import { proposalReply, proposeForAgent } from '../hooks/index.ts';
import { requestSchema } from '../lessons/capture/index.ts';
import { decodeText } from '../text/index.ts';
import { print, printJson } from './terminal.ts';
import { currentWorkspace } from './workspace.ts';

const EXAMPLE = `
The fields are those of the service's propose_change tool:
  ${Object.keys(requestSchema.shape).join(', ')}

Example:
  unloop propose <<'END'
  { "name": "tests-run-through-bin-test", "reason": "It took three tries",
    "description": "pytest is not on the path here", "errors": ["pytest: command not found"],
    "fix": "Run \`bin/test\`.", "evidence": "\`bin/test\` exited 0." }
  END`;

export function addProposeCommand(program: Command): void {
  program
    .command('propose')
    .description('Put a lesson, or a change to one, in the inbox; for agents without the service')
    .argument('[file]', 'the proposal as JSON; - for stdin', '-')
    .option('--json', 'print the outcome and the id as JSON')
    .addHelpText('after', EXAMPLE)
    .action(run);
}

async function run(file: string, options: { json?: boolean }): Promise<void> {
  const workspace = await currentWorkspace();
  const source = file === '-' ? 'stdin' : file;
  const value = parseLenientJson(await readInput(file), source);
  const request = requestSchema.safeParse(value).data;
  if (!request) throw new UserError(`${source}: ${describeIssues(requestSchema, value).join('; ')}`);
  const submitted = proposeForAgent(workspace, request);
  if (options.json) printJson({ ...submitted, id: submitted.outcome === 'settled' ? null : submitted.id });
  else print(proposalReply(workspace, submitted, `run \`unloop approve ${submitted.id} --yes\``));
}

async function readInput(file: string): Promise<string> {
  const text = file !== '-' ? readTextFile(file) : process.stdin.isTTY ? '' : decodeText(await buffer(process.stdin));
  if (text === undefined) throw new UserError(`${file} does not exist.`);
  if (text.trim() === '') throw new UsageError('Give the proposal as JSON, in a file or on stdin. See --help.');
  return text;
}
