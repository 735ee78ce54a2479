import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as zod from 'zod/mini';
import * as quick from '../../config/quick-zod.ts';

const real = { ...zod, mapped: (part, change) => zod.pipe(part, zod.transform(change)) };
const KEYS = fc.constantFrom('a', 'b', 'toString');

/** A schema as a function of the builders, and values that mostly fit it. */
const { schema } = fc.letrec((tie) => ({
  schema: fc.oneof(
    { depthSize: 'small' },
    fc.constantFrom(
      [(z) => z.string(), fc.constantFrom('', 'x')],
      [(z) => z.number(), fc.constantFrom(0, -1.5)],
      [(z) => z.boolean(), fc.boolean()],
      [(z) => z.unknown(), fc.jsonValue({ maxDepth: 1 })],
      [(z) => z.literal(true), fc.constant(true)],
      [(z) => z.enum(['x', 'y']), fc.constant('y')],
      [(z) => z.custom((value) => value === 0), fc.constant(0)],
      [() => zod._default(zod.string(), 'given'), fc.constant('x')],
    ),
    fc
      .tuple(fc.constantFrom('optional', 'nullish'), tie('schema'))
      .map(([name, [make, values]]) => [(z) => z[name](make(z)), values]),
    tie('schema').map(([make, values]) => [(z) => z.mapped(make(z), (value) => value || undefined), values]),
    tie('schema').map(([make, values]) => [(z) => z.array(make(z)), fc.array(mostly(values), { maxLength: 2 })]),
    fc
      .uniqueArray(fc.tuple(KEYS, tie('schema')), { selector: ([key]) => key })
      .map((fields) => [
        (z) => z.object(Object.fromEntries(fields.map(([key, [make]]) => [key, make(z)]))),
        fc.record(
          { ...Object.fromEntries(fields.map(([key, [, values]]) => [key, mostly(values)])), extra: fc.constant(1) },
          { requiredKeys: [] },
        ),
      ]),
  ),
}));

function mostly(values) {
  const odd = fc.constantFrom(undefined, null, '', 'z', 1, Number.NaN, Number.POSITIVE_INFINITY, false, [], {});
  return fc.oneof({ arbitrary: values, weight: 4 }, { arbitrary: odd, weight: 1 });
}

test('any schema gives the data and the faults that zod gives', () => {
  const outcome = ({ success, data, error }) => ({ success, data, issues: error?.issues });
  const cases = schema.chain(([make, values]) => fc.tuple(fc.constant(make), mostly(values)));
  const counts = { true: 0, false: 0 };
  const property = fc.property(cases, ([make, value]) => {
    const expected = outcome(make(real).safeParse(value));
    expect(outcome(make(quick).safeParse(value))).toStrictEqual(expected);
    counts[expected.success]++;
  });
  fc.assert(property, { seed: 5, numRuns: 5000 });
  expect(Math.min(counts.true, counts.false)).toBeGreaterThan(500);
});

test("it is a part like any other in one of zod's own schemas", () => {
  const outer = zod.strictObject({ name: quick.optional(quick.string()), size: quick.number() });
  expect(outer.parse({ size: 1 })).toStrictEqual({ size: 1 });
  expect(outer.safeParse({ name: 1, size: 1 }).error.issues).toMatchObject([{ path: ['name'], expected: 'string' }]);
});
