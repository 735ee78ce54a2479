import * as z from 'zod/mini';

/** One config key: its type, its default and the sentence that editors and the manual show. */
export function setting<T extends z.ZodMiniType>(
  schema: T,
  fallback: z.core.util.NoUndefined<z.output<T>>,
  description: string,
): z.ZodMiniDefault<T> {
  return z._default(schema, fallback).check(z.describe(description));
}

/** The bound of a number that has none of its own. */
export const NO_MAXIMUM = 1_000_000;

export function wholeNumber(minimum: number, maximum = NO_MAXIMUM): z.ZodMiniNumberFormat {
  return z.int().check(z.gte(minimum), z.lte(maximum));
}

/** A group of settings that may be left out, and that refuses a key it does not know. */
export function section<Shape extends z.core.$ZodLooseShape>(
  shape: Shape,
): z.ZodMiniPrefault<z.ZodMiniObject<Shape, z.core.$strict>> {
  const schema = z.strictObject(shape);
  return z.prefault(schema, {} as z.input<typeof schema>);
}
