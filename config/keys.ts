import * as z from 'zod/mini';
import { isJsonObject, type JsonObject } from '../text/index.ts';
import { UserError } from './errors.ts';
import { describeIssues } from './issues.ts';
import { configSchema } from './schema.ts';

/** The few that people change. `unloop config` and the manual show them first. */
export const COMMON_SETTINGS: readonly string[] = [
  'mode',
  'capture',
  'hints',
  'promote',
  'corrections.enabled',
  'reviewer.backend',
  'ignore.commands',
];

export type SettingSchema = z.core.JSONSchema.JSONSchema;

/** Every setting by its dotted key, such as `reviewer.backend`. */
export function listSettings(): Map<string, SettingSchema> {
  const within = ({ properties = {} }: SettingSchema, prefix: string): [string, SettingSchema][] =>
    (Object.entries(properties) as [string, SettingSchema][]).flatMap(([name, schema]) =>
      schema.properties ? within(schema, `${prefix}${name}.`) : [[prefix + name, schema]],
    );
  return new Map(within(z.toJSONSchema(configSchema, { io: 'input' }), '').filter(([key]) => key !== '$schema'));
}

export function settingIn(config: JsonObject, key: string): unknown {
  return key.split('.').reduce<unknown>((value, name) => (isJsonObject(value) ? value[name] : undefined), config);
}

/** Throws unless a config file may hold this value under this key. */
export function checkSetting(key: string, value: unknown): void {
  const layer = key.split('.').reduceRight((inner, name) => ({ [name]: inner }), value);
  if (!configSchema.safeParse(layer).success) throw new UserError(describeIssues(configSchema, layer).join('; '));
}
