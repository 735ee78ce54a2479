import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FORMATS } from '../../detector/failure/formats.ts';
import { LazyPattern } from '../../detector/lazy-pattern.ts';
import { topLevelPatterns } from '../../scripts/bundle/lazy-patterns.ts';
import { requiredWords } from '../../scripts/bundle/required-words.ts';
import { filesUnder, repository } from '../support/sandbox.ts';

const lazy = ({ source, flags }) => new LazyPattern(source, flags, requiredWords(source, flags));

test('the tests run the detector as the hook has it', () => {
  expect(FORMATS.vitest.summary).toBeInstanceOf(LazyPattern);
});

test.each([
  [/colou?r mismatch|no (?:such )?file/, ['r mismatch', 'file']],
  [/^(?:Tests|Test Files) +\d+ ok/, ['Tests', 'Test Files']],
  [/[✕×]\s\S/, ['✕', '×']],
  [/^(?!warning)\w+(?<=Error)/, ['Error']],
  [/Timed Öut/i, ['timed ']],
  [/denied|access denied/, ['denied']],
  [/fail|\d/, ['']],
  [/(?:fail)*[^x]/, ['']],
  [/mask/iu, ['']],
])('%s needs one of %j', ({ source, flags }, words) => {
  expect(requiredWords(source, flags)).toEqual(words);
});

const { alternatives } = fc.letrec((tie) => ({
  atom: fc.oneof(
    { depthSize: 'small' },
    fc.constantFrom(
      'a',
      'b',
      'ab',
      'B',
      'é',
      'É',
      ' ',
      '.',
      '\\w',
      '\\.',
      '[ab]',
      '[^a]',
      '[a-c]',
      '[a\\s]',
      '[]',
      '\\1',
    ),
    fc.tuple(fc.constantFrom('(', '(?:'), tie('alternatives')).map(([open, inner]) => `${open}${inner})`),
  ),
  term: fc.oneof(
    { depthSize: 'small' },
    fc.tuple(tie('atom'), fc.constantFrom('', '', '', '?', '*', '+', '{2}', '{0,1}?')).map((parts) => parts.join('')),
    fc.constantFrom('^', '$', '\\b'),
    fc.tuple(fc.constantFrom('=', '!', '<=', '<!'), tie('atom')).map(([kind, inner]) => `(?${kind}${inner})`),
  ),
  alternatives: fc
    .array(fc.array(tie('term'), { maxLength: 3 }), { minLength: 1, maxLength: 2 })
    .map((choices) => choices.map((terms) => terms.join('')).join('|')),
}));
const shortText = fc.string({ unit: fc.constantFrom(...'aabbAB éÉ.\n'), maxLength: 6 });
const USES = [
  (pattern, text) => [pattern.test(text), pattern.lastIndex],
  (pattern, text) => pattern.exec(text),
  (pattern, text) => text.match(pattern),
  (pattern, text) => pattern.flags.includes('g') && [...text.matchAll(pattern)],
  (pattern, text) => text.replace(pattern, '<$&>'),
  (pattern, text) => text.search(pattern),
  (pattern, text) => text.split(pattern, 3),
  (pattern, text) => Object.assign(pattern, { lastIndex: 1 }).exec(text),
];

test('whatever is done with it, it answers as its RegExp does', () => {
  const uses = fc.array(fc.tuple(fc.constantFrom(...USES), shortText), { minLength: 1, maxLength: 4 });
  const property = fc.property(
    alternatives,
    fc.constantFrom('', 'i', 'g', 'gi', 'm', 'y'),
    uses,
    (source, flags, steps) => {
      const real = new RegExp(source, flags);
      const standIn = lazy(real);
      for (const [use, text] of steps) expect(use(standIn, text)).toEqual(use(real, text));
    },
  );
  fc.assert(property, { seed: 7, numRuns: 5000 });
});

test("no text that one of the detector's patterns matches lacks that pattern's words", () => {
  const patterns = filesUnder(join(repository, 'detector')).flatMap((file) =>
    topLevelPatterns(readFileSync(file, 'utf8')),
  );
  const realLines = filesUnder(join(repository, 'test/fixtures/tools'))
    .filter((file) => file.endsWith('.json'))
    .flatMap((file) => JSON.parse(readFileSync(file, 'utf8')).failing.output.split('\n'));
  let matched = 0;
  for (const pattern of patterns) {
    const [real, standIn] = [new RegExp(pattern.source, pattern.flags.replace(/[gy]/g, '')), lazy(pattern)];
    const texts = [...realLines.map((line) => line.trim()), ...samplesOf(pattern.source)].filter((text) =>
      real.test(text),
    );
    expect(
      texts.filter((text) => !standIn.hasWords(text)),
      String(real),
    ).toEqual([]);
    if (texts.length > 0) matched++;
  }
  expect(matched).toBeGreaterThan(0.9 * patterns.length);
});

/** The generator knows neither assertions nor named groups. What fails to match without them is filtered out. */
function samplesOf(source) {
  const plain = source
    .replaceAll('\\b', '')
    .replace(/\(\?<\w+>/g, '(?:')
    .replace(/\(\?<?[=!][^()]*\)/g, '');
  try {
    return fc.sample(fc.stringMatching(new RegExp(plain)), { seed: 3, numRuns: 20 });
  } catch {
    return [];
  }
}
