import * as z from 'zod/mini';
import { CLAUDE_CLOUD_VARIABLES, CLAUDE_VARIABLES, type Host } from '../../config/index.ts';
import { tryParseJson } from '../../text/index.ts';
import { SYSTEM_PROMPT } from '../prompt.ts';
import { type Environment, pickVariables } from '../sandbox.ts';
import type { Backend, RawReply } from './backend.ts';
import { hostOf, probe, requireControls, requireProgram } from './program.ts';

const DEFAULT_MODEL = 'haiku';

// `--safe-mode` keeps the user's sign-in, and drops hooks, MCP servers, memory and CLAUDE.md.
const CONFINEMENT = [
  ...['--safe-mode', '--tools', '', '--strict-mcp-config', '--disable-slash-commands'],
  ...['--permission-mode', 'dontAsk', '--no-session-persistence', '--system-prompt', SYSTEM_PROMPT],
];

// `--max-budget-usd` is checked only after the money is spent, so turns and tokens bound the cost instead.
const MAX_TURNS = '2';

const amount = z.catch(z.number().check(z.gte(0)), 0);
const resultSchema = z.object({
  type: z.literal('result'),
  structured_output: z.optional(z.unknown()),
  total_cost_usd: amount,
  usage: z.optional(z.object({ input_tokens: amount, cache_creation_input_tokens: amount, output_tokens: amount })),
});

export const claude: Backend = async (sandbox, { host, config: { reviewer } }) => {
  const program = requireProgram(reviewer.program || 'claude', host, 'reviewer.program');
  const model = reviewer.model || DEFAULT_MODEL;
  const env = environment(host);
  const args = [...CONFINEMENT, '--model', model, ...(reviewer.effort ? ['--effort', reviewer.effort] : [])];
  const help = await probe(sandbox, { program, args: ['--help'], env });
  requireControls('Claude Code', help, [...args.filter((arg) => arg.startsWith('--')), '--json-schema']);
  return {
    isolation: 'no_tools',
    destination: `${model} at ${hostOf(env.ANTHROPIC_BASE_URL) ?? "Claude Code's provider"}, through ${program}`,
    async send({ prompt, jsonSchema, maxOutputTokens }) {
      const format = ['--output-format', 'json', '--json-schema', JSON.stringify(jsonSchema)];
      const { stdout, exitCode } = await sandbox.run({
        program,
        args: ['-p', ...args, '--max-turns', MAX_TURNS, ...format],
        env: { ...env, CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(maxOutputTokens) },
        input: prompt,
      });
      return { ...readResult(stdout), exitCode };
    },
  };
};

function environment(host: Host): Environment {
  const cloud = Object.entries(CLAUDE_CLOUD_VARIABLES).filter(([toggle]) => host.env[toggle]);
  return {
    ...pickVariables(host, [...CLAUDE_VARIABLES, ...cloud.flat(2)]),
    // Even in safe mode, `@path` in a prompt reads that file.
    CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
  };
}

function readResult(stdout: string): Omit<RawReply, 'exitCode'> {
  // A user's `verbose` setting turns the one result into a list of all messages.
  const { data } = resultSchema.safeParse([tryParseJson(stdout)].flat().at(-1));
  const tokens = Object.values(data?.usage ?? {}).reduce((sum, count) => sum + count, 0);
  return { value: data?.structured_output, costUsd: data?.total_cost_usd, tokens };
}
