import fc from 'fast-check';
import { expect, test } from 'vitest';
import { attemptOf, fails, passes, suite, unknown } from '../story.ts';

const SEEDED = { seed: 3, numRuns: 300 };
const failureOf = (output) => attemptOf(fails('./check', output)).failure;

const int = (min, max) => fc.integer({ min, max });
const drawn = (alphabet, length) =>
  fc.string({ unit: fc.constantFrom(...alphabet), minLength: length, maxLength: length });
const noise = fc.record({
  time: fc.date({ min: new Date('2020-01-01'), max: new Date('2030-01-01'), noInvalidDate: true }),
  duration: fc.oneof(
    int(1, 999).map((ms) => `${ms}ms`),
    int(1, 9999).map((cs) => `${cs / 100}s`),
  ),
  uuid: fc.uuid(),
  hash: drawn('0123456789abcdef', 12),
  temp: drawn('abcXYZ019', 6),
  pid: int(2, 99999),
  port: int(32768, 60999),
  line: int(1, 999),
  colour: fc.constantFrom('', '\u001b[31m', '\u001b[1;91m'),
  newline: fc.constantFrom('\n', '\r\n'),
  rotation: int(0, 9),
});

function noisy(message, { time, duration, uuid, hash, temp, pid, port, line, colour, newline, rotation }) {
  const lines = [
    `${time.toISOString()} pid=${pid} request ${uuid} started`,
    `[${time.toISOString().slice(11, 19)}] Randomized with seed ${pid}, container ${hash}`,
    `${time.toUTCString()} listening on 127.0.0.1:${port}`,
    `${colour}ERROR\u001b[0m ${message} after ${duration} (see /tmp/run-${temp}/out.log)`,
    `  at <Cart 0x7f${hash}> src/cart.ex:${line}:${rotation}, line ${line}`,
    `upload req_${temp}7Q2x: bad JSON at position ${line}`,
    `Finished in ${duration}`,
  ];
  return [...lines.slice(rotation), ...lines.slice(0, rotation)].join(newline);
}

const word = fc.stringMatching(/^[g-z]{3,8}$/);
const messages = [
  word.map((name) => `cannot find name '${name}'`),
  int(1000, 9999).map((code) => `E${code}: the check failed`),
  int(0, 1e12).map((value) => `expected ${value} to be 12`),
  int(1, 999).map((value) => `expected '${value}ms' to be '5s'`),
  int(1, 28).map((day) => `expected 2026-02-${day + 10}T10:00:00.000Z to be 2026-01-01`),
  int(1, 500).map((count) => `${count} checks failed`),
  int(1024, 9999).map((port) => `connection refused: localhost:${port}`),
  word.map((name) => `no such file: /tmp/${name}.csv`),
  word.map((name) => `cannot compile /tmp/shop-Xk29fa/src/Cart${name}.java`),
];

test('volatile noise never changes a fingerprint', () => {
  fc.assert(
    fc.property(fc.oneof(...messages), noise, noise, (message, one, other) => {
      expect(failureOf(noisy(message, one))).toBe(failureOf(noisy(message, other)));
    }),
    SEEDED,
  );
});

test('a changed error always does, in a known format or none', () => {
  const pairs = fc.oneof(...messages.map((message) => fc.uniqueArray(message, { minLength: 2, maxLength: 2 })));
  fc.assert(
    fc.property(pairs, noise, ([one, other], same) => {
      expect(failureOf(noisy(one, same))).not.toBe(failureOf(noisy(other, same)));
      expect(failureOf(suite({ tax: one }))).not.toBe(failureOf(suite({ tax: other })));
    }),
    SEEDED,
  );
});

test.each([
  [
    'Traceback (most recent call last):\n  File "a.py", line 3, in <module>\n    assert $\nAssertionError',
    'a == 1',
    'b == 2',
  ],
  ['Cart.java:3: error: cannot find symbol\n  symbol:   variable $\n1 error', 'price', 'tax'],
  ['1) cart adds tax\n  NoMethodError:\n    undefined method $\n2 examples, 1 failure', 'price', 'tax'],
  ['1) CartTest::testTax\nFailed asserting that $ is 12.\nFAILURES!\nTests: 2, Failures: 1.', '10', '11'],
  ['row $ is malformed\nError: validation failed', 'seven', 'nine'],
])('the detail that tells progress is kept: %j', (output, one, other) => {
  expect(failureOf(output.replace('$', one))).not.toBe(failureOf(output.replace('$', other)));
});

test.each(['a', '1', ' ', '"', '$(', '<<a ', '1.', 'a/', '/tmp/', '\u001b[', 'x;', 'A=$A$A;', 'error ', '(', 'a|'])(
  'five megabytes of %j make a small attempt',
  (piece) => {
    const huge = piece.repeat(5_000_000 / piece.length);
    for (const step of [
      fails(huge, huge),
      passes(`${huge} | tail`, huge),
      unknown('make', `${piece.repeat(400)}\n`.repeat(2000)),
    ]) {
      expect(JSON.stringify(attemptOf(step)).length).toBeLessThan(2000);
    }
  },
);

test('of a huge output the start and the end are read', () => {
  const flood = 'Compiling shop\n'.repeat(500_000);
  for (const output of [`fatal: no remote\n${flood}`, `${flood}fatal: no remote`]) {
    expect(failureOf(output)).toBe(failureOf('fatal: no remote'));
  }
});
