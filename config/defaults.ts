import { type Config, configSchema } from './schema.ts';

/** The build puts this value here as a literal, so that a hook with no config file never builds the schema. */
export const defaultConfig: Config = configSchema.parse({});
