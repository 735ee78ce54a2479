import micromatch from 'micromatch';
import { expect, test } from 'vitest';
import { globMatcher } from '../../hooks/name-glob.ts';

const NAMES = [
  ...['', 'vendor', 'vendor/a', 'vendor/.b/c.snap', 'vendored', 'a.snap', '/work/shop/vendor/a', 'app/(shop)/a.ts'],
  ...['packages/a', 'packages/a/dist', 'packages/b/dist/a.js', 'v1', 'v7', 'vx', 'a*', '{a}', 'mcp__db__query'],
];

test.for([
  ...['*', '**', 'vendor/**', './vendor/*', '**/vendor/**', '**/*.snap', '**.snap', '/work/*/vendor/**', 'vend**'],
  ...['packages/*/**', 'packages/**/dist', '{vendor,packages/{a,c}}/**', '{**/*.js,*.snap}', 'vendor{,ed}', '{a}'],
  ...['v?', 'v[1-3]', 'v[!1-3]', 'v[^x]', 'v[[:digit:]]', 'v{1..3}', 'a\\*', 'app/(shop)/*', 'mcp__{browser,db}__*'],
])('%s matches what it does in micromatch', (glob) => {
  const expected = NAMES.filter((name) =>
    micromatch.isMatch(name, glob.replace(/[()]/g, '\\$&'), { dot: true, posix: true }),
  );
  expect(expected).not.toEqual([]);
  expect(NAMES.filter(globMatcher(glob))).toEqual(expected);
});

// A matcher that backtracks would never finish one of these.
test.for([
  '{,}'.repeat(60),
  '{a,a}'.repeat(39),
  '{a,aa}'.repeat(33),
  '[a-z]+'.repeat(33),
  '*a'.repeat(99),
  '(a|a)+'.repeat(33),
  '+(a|aa)'.repeat(28),
  '{1..99999999}'.repeat(15),
  '['.repeat(199),
  '{'.repeat(199),
])('%s and z does not match a long run of a', (glob) => {
  expect(globMatcher(`${glob}z`)('a'.repeat(300))).toBe(false);
});
