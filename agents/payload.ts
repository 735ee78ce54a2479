import * as z from 'zod/mini';
import { isJsonObject, type JsonObject } from '../text/index.ts';

/** Absent, null and empty all mean "not given": agents and transports differ in which they send. */
export const optionalText = z.pipe(
  z.nullish(z.string()),
  z.transform((text) => text || undefined),
);

/** One string field of a tool's input. Models send wrong inputs too, and those calls still count. */
export function textField(value: unknown, key: string): string | undefined {
  const field = isJsonObject(value) ? value[key] : undefined;
  return typeof field === 'string' ? field : undefined;
}

export function objectsIn(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isJsonObject) : [];
}

/** The text of a tool's response: a string, a list of content blocks, or an MCP result around them. */
export function responseText(response: unknown): string {
  const content = isJsonObject(response) ? response.content : response;
  if (typeof content === 'string') return content;
  return objectsIn(content)
    .flatMap((block) => textField(block, 'text') ?? [])
    .join('\n');
}

export function startSource(source: string | undefined): 'startup' | 'resume' | 'compact' {
  return source === 'resume' || source === 'compact' ? source : 'startup';
}
