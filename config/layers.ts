import { isJsonObject, type JsonObject, tryParseJson } from '../text/index.ts';
import { defaultConfig } from './defaults.ts';
import { errorMessage, UserError } from './errors.ts';
import { type Config, configSchema, repositorySettings } from './schema.ts';
import { readTextFile } from './text-file.ts';

export interface LoadedConfig {
  config: Config;
  /** Each names a file and a key. A file with a fault is left out of `config`. */
  problems: string[];
}

/** Lays each file over the ones before it. Only the user's own may set every key. */
export async function layerConfigs(files: readonly string[], userFiles: readonly string[]): Promise<LoadedConfig> {
  const loaded: LoadedConfig = { config: defaultConfig, problems: [] };
  let accepted: JsonObject = {};
  for (const file of files) {
    try {
      const layer = await readLayer(file);
      if (!layer) continue;
      if (!userFiles.includes(file)) dropUserOnlyKeys(layer, file, loaded.problems);
      const merged = merge(accepted, layer);
      loaded.config = await validate(merged, file);
      accepted = merged;
    } catch (error) {
      loaded.problems.push(errorMessage(error));
    }
  }
  return loaded;
}

async function readLayer(file: string): Promise<JsonObject | undefined> {
  const text = readTextFile(file);
  if (text === undefined) return undefined;
  const value = tryParseJson(text) ?? (await import('./lenient-json.ts')).parseLenientJson(text, file);
  if (value === undefined || isJsonObject(value)) return value;
  throw new UserError(`${file}: expected an object, such as { "mode": "advise" }`);
}

function dropUserOnlyKeys(layer: JsonObject, file: string, problems: string[]): void {
  for (const key of Object.keys(layer)) {
    if (!Object.hasOwn(configSchema.shape, key) || Object.hasOwn(repositorySettings, key)) continue;
    problems.push(
      `${file}: ${key}: a repository may only tune detection and ignore lists; set this in your own config`,
    );
    delete layer[key];
  }
}

async function validate(value: JsonObject, file: string): Promise<Config> {
  const { data } = configSchema.safeParse(value);
  if (data) return data;
  const { describeIssues } = await import('./issues.ts');
  throw new UserError(`${file}: ${describeIssues(configSchema, value).join('; ')}`);
}

/** Sections merge key by key, and lists add up. */
function merge(base: JsonObject, layer: JsonObject): JsonObject {
  const overlaid = Object.entries(layer).map(([key, value]) => {
    const below = Object.hasOwn(base, key) ? base[key] : undefined;
    if (isJsonObject(below) && isJsonObject(value)) return [key, merge(below, value)];
    return [key, Array.isArray(below) && Array.isArray(value) ? [...below, ...value] : value];
  });
  return { ...base, ...Object.fromEntries(overlaid) };
}
