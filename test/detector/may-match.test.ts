import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mayMatch } from '../../detector/may-match.ts';
import { KNOWN_FAILURES } from '../../detector/recovery/known-failures.ts';

test.each([
  [/colou?r mismatch|no (?:such )?file/, 'color mismatch', 'a no file b', 'all is well'],
  [/(?:a|b)+ in [|(]x\)|\bE{2,3}RR\b/, 'ab in |x)', 'EERR', 'out'],
  [/^\d+ failed\.$/m, '3 failed.', 'ok\n12 failed.', '3 passed.'],
])('%s', (pattern, one, other, neither) => {
  expect([one, other, neither].map((text) => [pattern.test(text), mayMatch(pattern, text)])).toEqual([
    [true, true],
    [true, true],
    [false, false],
  ]);
});

test('it never rules out a text that a known failure matches', () => {
  // Assertions only narrow a pattern, and the generator does not know them.
  const generatable = KNOWN_FAILURES.map(([, pattern]) => pattern).filter(({ source }) => !/\(\?<?[=!]/.test(source));
  expect(generatable.length).toBeGreaterThan(KNOWN_FAILURES.length / 2);
  for (const pattern of generatable) {
    const texts = fc.stringMatching(new RegExp(pattern.source.replaceAll('\\b', '').replace(/\(\?<\w+>/g, '(?:')));
    for (const text of fc.sample(texts, { seed: 3, numRuns: 20 }))
      expect(mayMatch(pattern, text), `${pattern} on ${text}`).toBe(true);
  }
});
