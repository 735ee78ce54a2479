import type * as z from 'zod/mini';
import { toDotPath } from 'zod/v4/core';
import english from 'zod/v4/locales/en.js';

/** What is wrong with a value that a schema refused: one `key: cause` for each fault. */
export function describeIssues(schema: z.ZodMiniType, value: unknown): string[] {
  const { error } = schema.safeParse(value, { error: english().localeError });
  return (error?.issues ?? []).flatMap((issue) =>
    issue.code === 'unrecognized_keys'
      ? issue.keys.map((key) => `${toDotPath([...issue.path, key])}: unknown key`)
      : [issue.path.length > 0 ? `${toDotPath(issue.path)}: ${issue.message}` : issue.message],
  );
}
