import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'smol-toml';
import * as z from 'zod/mini';
import { type JsonObject, tryParseJson } from '../../text/index.ts';
import { SYSTEM_PROMPT } from '../prompt.ts';
import type { Backend, RawReply } from './backend.ts';
import { shareSignIn } from './codex-sign-in.ts';
import { probe, requireControls, requireProgram } from './program.ts';

const DEFAULT_MODEL = 'gpt-6-luna';

const FLAGS = ['--json', '--ephemeral', '--ignore-rules', '--skip-git-repo-check', '--sandbox', 'read-only'];

const ESSENTIAL_FEATURES_OFF = ['shell_tool', 'view_image'];
const FEATURES_OFF = [
  ...ESSENTIAL_FEATURES_OFF,
  ...['hooks', 'plugins', 'apps', 'memories', 'multi_agent', 'sleep_tool', 'goals', 'image_generation'],
  ...['tool_suggest', 'code_mode_host', 'model_catalog_lookup', 'browser_use', 'computer_use'],
  ...['shell_snapshot', 'daemon_auto_start', 'unbounded_connection_retries'],
];

// These go in a config file, where a key that this Codex does not know is a warning. As a flag it would be fatal.
const CONFINEMENT = {
  approval_policy: 'never',
  web_search: 'disabled',
  project_doc_max_bytes: 0,
  include_environment_context: false,
  include_permissions_instructions: false,
  check_for_update_on_startup: false,
  analytics: { enabled: false },
  agents: { enabled: false },
  skills: { include_instructions: false },
  tools: { experimental_request_user_input: { enabled: false } },
  features: Object.fromEntries(FEATURES_OFF.map((feature) => [feature, false])),
};

/** The last tools come with the model's entry in Codex's catalogue, and no setting removes them. */
const WITHOUT_TOOLS = {
  tool_mode: null,
  apply_patch_tool_type: null,
  multi_agent_version: null,
  experimental_supported_tools: [],
  supports_search_tool: false,
};

const catalogueSchema = z.object({ models: z.array(z.looseObject({ slug: z.string() })) });
const messageSchema = z.object({ item: z.object({ type: z.literal('agent_message'), text: z.string() }) });
const turnSchema = z.object({ usage: z.object({ input_tokens: z.number(), output_tokens: z.number() }) });

/** Runs in a private Codex home, because the user's would add its AGENTS.md and hooks whatever the flags say. */
export const codex: Backend = async (sandbox, { host, config: { reviewer } }) => {
  const program = requireProgram(reviewer.program || 'codex', host, 'reviewer.program');
  const signIn = shareSignIn(host, sandbox.privateFolder);
  const { env } = signIn;
  const askAbout = (...args: string[]): Promise<string> => probe(sandbox, { program, args, env });
  const flags = [...FLAGS.filter((flag) => flag.startsWith('--')), '--output-schema'];
  requireControls('Codex', await askAbout('exec', '--help'), flags);
  requireControls('Codex', await askAbout('features', 'list'), ESSENTIAL_FEATURES_OFF);

  const model = reviewer.model || signIn.model || DEFAULT_MODEL;
  const catalogue = catalogueSchema.safeParse(tryParseJson(await askAbout('debug', 'models', '--bundled'))).data;
  const entry = catalogue?.models.find(({ slug }) => slug === model);
  const save = (name: string, content: string): string => {
    const file = join(sandbox.privateFolder, name);
    writeFileSync(file, content);
    return file;
  };
  const config: JsonObject = {
    ...signIn.config,
    ...CONFINEMENT,
    model,
    model_reasoning_effort: reviewer.effort || undefined,
    model_instructions_file: save('instructions.md', SYSTEM_PROMPT),
    model_catalog_json: entry && save('catalogue.json', JSON.stringify({ models: [{ ...entry, ...WITHOUT_TOOLS }] })),
  };
  save('config.toml', stringify(config));

  return {
    isolation: entry ? 'no_tools' : 'read_only',
    destination: `${model} at ${signIn.provider}, through ${program}`,
    async send({ prompt, jsonSchema }) {
      const args = ['exec', ...FLAGS, '--output-schema', save('schema.json', JSON.stringify(jsonSchema)), '-'];
      const { stdout, exitCode } = await sandbox.run({ program, args, env, input: prompt });
      return { ...readEvents(stdout), exitCode };
    },
  };
};

function readEvents(stdout: string): Omit<RawReply, 'exitCode'> {
  const events = stdout.split('\n').map(tryParseJson);
  const message = events.flatMap((event) => messageSchema.safeParse(event).data ?? []).at(-1);
  const turn = events.flatMap((event) => turnSchema.safeParse(event).data ?? []).at(-1);
  return {
    value: tryParseJson(message?.item.text ?? ''),
    tokens: turn && turn.usage.input_tokens + turn.usage.output_tokens,
  };
}
