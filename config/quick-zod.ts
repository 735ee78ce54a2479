// zod's builders, for the hook path. Loading zod and building its schemas would be a quarter of what a hook adds to
// Node's start. These read plainly valid data themselves and build the real schema for all else, so every refusal is
// zod's own. They take no options: for those, use zod.
import * as zod from 'zod/mini';
import { isJsonObject, type JsonObject } from './json.ts';

export type { infer, ZodMiniObject, ZodMiniType } from 'zod/mini';

type Schema = zod.ZodMiniType;
/** Gives the value that zod would give, or `UNSURE`. */
type Reader = (value: unknown) => unknown;

const UNSURE = Symbol('unsure');

class QuickSchema {
  real: Schema | undefined;

  constructor(
    readonly build: () => Schema,
    readonly read: Reader,
    readonly mayBeAbsent: boolean,
  ) {}

  parse(value: unknown): unknown {
    const data = this.read(value);
    return data === UNSURE ? realOf(this).parse(value) : data;
  }

  safeParse(value: unknown): unknown {
    const data = this.read(value);
    return data === UNSURE ? realOf(this).safeParse(value) : { success: true, data };
  }
}

// Any other member is the real schema's, which also lets zod take a quick schema as a part of one of its own.
Object.setPrototypeOf(QuickSchema.prototype, new Proxy({}, { get: (_, key, self) => Reflect.get(realOf(self), key) }));

function realOf(schema: QuickSchema): Schema {
  schema.real ??= schema.build();
  return schema.real;
}

/** A real schema among its parts makes it a real one too. */
function quick<Real extends Schema>(build: () => Real, parts: Schema[], read: Reader, mayBeAbsent = false): Real {
  const isQuick = parts.every((part) => part instanceof QuickSchema);
  return isQuick ? (new QuickSchema(build, read, mayBeAbsent) as unknown as Real) : build();
}

function leaf<Real extends Schema>(build: () => Real, fits: (value: unknown) => boolean): Real {
  return quick(build, [], (value) => (fits(value) ? value : UNSURE));
}

const inside = (part: Schema): QuickSchema => part as unknown as QuickSchema;

export const string = () =>
  leaf(
    () => zod.string(),
    (value) => typeof value === 'string',
  );
export const boolean = () =>
  leaf(
    () => zod.boolean(),
    (value) => typeof value === 'boolean',
  );
export const number = () => leaf(() => zod.number(), Number.isFinite);
export const unknown = () =>
  leaf(
    () => zod.unknown(),
    () => true,
  );

export function custom<T>(fits: (value: unknown) => boolean): zod.ZodMiniCustom<T, T> {
  return leaf(() => zod.custom<T>(fits), fits);
}

export function literal<const T extends string | boolean>(only: T): zod.ZodMiniLiteral<T> {
  return leaf(
    () => zod.literal(only),
    (value) => value === only,
  );
}

function oneOf<const T extends readonly string[]>(names: T): zod.ZodMiniEnum<zod.core.util.ToEnum<T[number]>> {
  return leaf(
    () => zod.enum(names),
    (value) => names.includes(value as string),
  );
}

export { oneOf as enum };

export function optional<T extends Schema>(part: T): zod.ZodMiniOptional<T> {
  const read: Reader = (value) => (value === undefined ? value : inside(part).read(value));
  return quick(() => zod.optional(part), [part], read, true);
}

export function nullish<T extends Schema>(part: T): zod.ZodMiniOptional<zod.ZodMiniNullable<T>> {
  const read: Reader = (value) => (value === undefined || value === null ? value : inside(part).read(value));
  return quick(() => zod.nullish(part), [part], read, true);
}

/** zod's `pipe` into a `transform`. */
export function mapped<T extends Schema, Out>(
  part: T,
  change: (value: zod.output<T>) => Out,
): zod.ZodMiniPipe<T, zod.ZodMiniTransform<Awaited<Out>, zod.output<T>>> {
  const read: Reader = (value) => {
    const data = inside(part).read(value);
    return data === UNSURE ? data : change(data as zod.output<T>);
  };
  return quick(() => zod.pipe(part, zod.transform(change)), [part], read, inside(part).mayBeAbsent);
}

export function array<T extends Schema>(item: T): zod.ZodMiniArray<T> {
  const read: Reader = (value) => {
    if (!Array.isArray(value)) return UNSURE;
    const items = Array.from(value, (one) => inside(item).read(one));
    return items.includes(UNSURE) ? UNSURE : items;
  };
  return quick(() => zod.array(item), [item], read);
}

export function object<Shape extends Record<string, Schema>>(shape: Shape): zod.ZodMiniObject<Shape> {
  const read: Reader = (value) => {
    if (!isJsonObject(value)) return UNSURE;
    const data: JsonObject = {};
    for (const key in shape) {
      const field = inside(shape[key] as Schema);
      const one = key in value || field.mayBeAbsent ? field.read(value[key]) : UNSURE;
      if (one === UNSURE) return UNSURE;
      if (one !== undefined || key in value) data[key] = one;
    }
    return data;
  };
  return quick(() => zod.object(shape) as zod.ZodMiniObject<Shape>, Object.values(shape), read);
}
