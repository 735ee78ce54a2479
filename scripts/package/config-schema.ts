import * as z from 'zod/mini';
import { configSchema } from '../../config/schema.ts';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** Draft 7 is the one that every editor reads. */
export function configJsonSchema(): JsonSchema {
  return {
    ...z.toJSONSchema(configSchema, { io: 'input', target: 'draft-7' }),
    title: 'unloop config',
    // These two tell VS Code what the loader accepts.
    allowComments: true,
    allowTrailingCommas: true,
  };
}
