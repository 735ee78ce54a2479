import { existsSync, linkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import * as z from 'zod/mini';
import { codexFolder } from '../../agents/index.ts';
import { CODEX_VARIABLES, type Host, readTextFile } from '../../config/index.ts';
import { isJsonObject, type JsonObject } from '../../text/index.ts';
import { BackendError } from '../problem.ts';
import { type Environment, pickVariables } from '../sandbox.ts';
import { hostOf } from './program.ts';

const text = z.optional(z.string());
const textTable = z.optional(z.record(z.string(), z.string()));

const providerSchema = z.looseObject({
  base_url: text,
  env_key: text,
  env_http_headers: textTable,
  http_headers: textTable,
  experimental_bearer_token: text,
});

/** The part of the user's config.toml that says where requests go. The rest would bring tools and instructions. */
const routingSchema = z.object({
  model: text,
  model_provider: text,
  openai_base_url: text,
  chatgpt_base_url: text,
  model_providers: z.optional(z.record(z.string(), providerSchema)),
});

interface SignIn {
  config: JsonObject;
  env: Environment;
  provider: string;
  /** The user's own model, where the provider is not OpenAI and may have none of its models. */
  model?: string;
}

/** Lets a private Codex home reach the user's provider. No credential is written into it. */
export function shareSignIn(host: Host, privateHome: string): SignIn {
  const userHome = codexFolder(host);
  const { model, model_providers: providers, ...config } = readRouting(join(userHome, 'config.toml'));
  const id = config.model_provider ?? 'openai';
  const env = { ...pickVariables(host, CODEX_VARIABLES), CODEX_HOME: privateHome };
  const hasAuthFile = linkAuthFile(userHome, privateHome);
  if (id === 'openai') {
    if (!hasAuthFile && !host.env.CODEX_API_KEY) {
      throw new BackendError(
        'Codex has no sign-in that the reviewer can use',
        'Run `codex login` with cli_auth_credentials_store = "file", or set CODEX_API_KEY.',
      );
    }
    return { config, env, provider: hostOf(config.openai_base_url ?? host.env.OPENAI_BASE_URL) ?? 'OpenAI' };
  }
  const custom = providers?.[id];
  if (!custom) return { config, env, provider: id, model };
  const { provider, secrets } = separateSecrets(custom, host);
  return {
    config: { ...config, model_providers: { [id]: provider } },
    env: { ...secrets, ...env },
    provider: hostOf(custom.base_url) ?? id,
    model,
  };
}

function readRouting(file: string): z.infer<typeof routingSchema> {
  try {
    const settings = parse(readTextFile(file) ?? '');
    const profile = isJsonObject(settings.profiles) ? settings.profiles[String(settings.profile)] : undefined;
    return routingSchema.parse({ ...settings, ...(isJsonObject(profile) && profile) });
  } catch {
    // To go on would send the packet to a provider that the user may not have chosen.
    throw new BackendError(`${file} cannot be read`, 'Run `codex` to see what is wrong with it.');
  }
}

/** Codex rewrites the file in place, so a refreshed token reaches the user's own file through the link. */
function linkAuthFile(userHome: string, privateHome: string): boolean {
  const [target, link] = [join(userHome, 'auth.json'), join(privateHome, 'auth.json')];
  if (!existsSync(target)) return false;
  try {
    symlinkSync(target, link);
  } catch {
    // Windows allows symbolic links only in developer mode.
    linkSync(target, link);
  }
  return true;
}

/** A token or header written out in the user's config travels in the environment instead. */
function separateSecrets(
  { experimental_bearer_token: token, http_headers: headers = {}, ...provider }: z.infer<typeof providerSchema>,
  host: Host,
): { provider: JsonObject; secrets: Environment } {
  const { env_key: keyName, env_http_headers: headerNames = {} } = provider;
  const secrets = pickVariables(host, [keyName ?? [], Object.values(headerNames)].flat());
  if (keyName && !host.env[keyName]) {
    throw new BackendError(
      `${keyName}, the key of Codex's provider, is not set`,
      `Set it. For reviews started from Codex, add it to reviewer.env and run \`unloop install --with-hooks\` again.`,
    );
  }
  const inVariable = (value: string): string => {
    const name = `UNLOOP_PROVIDER_SECRET_${Object.keys(secrets).length}`;
    secrets[name] = value;
    return name;
  };
  const moved = Object.entries(headers).map(([header, value]) => [header, inVariable(value)]);
  return {
    provider: {
      ...provider,
      ...(token && !keyName && { env_key: inVariable(token) }),
      env_http_headers: { ...Object.fromEntries(moved), ...headerNames },
    },
    secrets,
  };
}
