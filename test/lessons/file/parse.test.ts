import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatLesson, rewriteLesson, setFrontMatterKey } from '../../../lessons/file/format.ts';
import { lintLesson } from '../../../lessons/file/lint.ts';
import { parseLesson, readLesson } from '../../../lessons/file/parse.ts';
import { importPlainLesson } from '../../../lessons/file/plain-markdown.ts';
import { decodeText } from '../../../text/encoding.ts';
import { lessonText } from '../../support/lessons.ts';

const clean = lessonText();
const dated = (date) => clean.replace('2026-06-01', date);

test('a lesson is read, and written back as it was', () => {
  expect(parseLesson(clean)).toEqual({
    name: 'jest-needs-babel-env',
    description: 'Jest cannot parse imports here unless BABEL_ENV is set',
    when: { commands: ['*jest*'], errors: ['Cannot use import statement outside a module'] },
    verified: '2026-06-01',
    fix: 'Run `BABEL_ENV=test npx jest FILE`.',
    evidence: 'That command exited 0 after the plain one had failed.',
  });
  expect(formatLesson(parseLesson(clean))).toBe(clean);
});

test.for(
  Object.entries({
    'a BOM and CRLF': `\uFEFF${clean.replaceAll('\n', '\r\n')}`,
    'UTF-16': decodeText(Buffer.from(`\uFEFF${clean}`, 'utf16le')),
    'other heading levels and case': clean.replace('## Fix', '# FIX:').replace('## Evidence', '#### evidence ##'),
    'underlined and bold headings': clean.replace('## Fix', 'Fix\n---').replace('## Evidence', '**Evidence:**'),
    'strings for lists': clean.replace(/\[(".*")\]/g, '$1'),
    'keys in capitals and the singular': clean.replace('when', 'When').replace('errors', 'Error'),
    'tabs, and blank lines on top': `\n\n${clean.replaceAll('\n  ', '\n\t')}`,
    'curly quotes': clean.replace(/"(.*)"/g, '“$1”'),
    'no-break spaces': clean.replaceAll(' ', '\u00a0'),
    'a name in words': clean.replace('jest-needs-babel-env', 'Jest needs Babel env'),
  }),
)('%s gives the same lesson', ([_name, text]) => {
  expect(parseLesson(text)).toEqual(parseLesson(clean));
});

test.for([
  '2026/6/1',
  '20260601',
  '2026-06-01T23:30:00-05:00',
  'June 1st, 2026',
  'Mon, 1 Jun 2026',
  '01.06.2026',
  '2026年6月1日',
])('the date %s is understood', (date) => expect(parseLesson(dated(date)).verified).toBe('2026-06-01'));

test.for([
  [dated('01/06/2026'), /line 7: .*ambiguous; write 2026-06-01 or 2026-01-06/],
  [dated('2026-02-30'), /line 7: .*YYYY-MM-DD/],
  [clean.replace('"*jest*"', '*jest*'), /line 5: .*quotes/],
  [clean.replace('errors', 'erors'), /line 6: .*unknown key "erors"/],
  [lessonText({ when: '{}' }), /line 4: `when` needs/],
  [clean.replace('## Evidence', '## Proof'), /"Evidence" is missing/],
  [lessonText({ fix: '```sh\nmake' }), /opened on line 10 is never closed/],
  [clean.replace('\n---\n', '\n'), /no closing/],
  ['', /empty/],
])('a fault is named with its line: %#', ([text, cause]) => {
  expect(() => parseLesson(text)).toThrow(cause);
});

test('an error phrase is text, whatever YAML would make of it', () => {
  const when = '\n  errors:\n    - fatal: not a git repository\n    - 0x80070005\n    - 1.10';
  expect(parseLesson(lessonText({ when })).when.errors).toEqual(['fatal: not a git repository', '0x80070005', '1.10']);
});

test('comments and subheadings stay in their section', () => {
  const fix = '```sh\n## Evidence\n```\n# first\nmake\n### Then\nmake test';
  expect(parseLesson(lessonText({ fix })).fix).toBe(fix);
});

test('unknown keys and sections survive an edit', () => {
  const text = lessonText({ keys: 'owner: [platform]\n', more: '\n## Links\nSee the wiki.\n' });
  const edited = formatLesson({ ...parseLesson(text), fix: 'Run `make`.' });
  expect(parseLesson(edited).extra).toEqual(parseLesson(text).extra);
  expect(edited).toMatch(/owner:\n {2}- platform\n.*## Links\nSee the wiki/s);
});

test('one key is set or removed, and the rest is kept', () => {
  const text = lessonText({ keys: '# ask the platform team\nowner: platform\n' });
  const pinned = setFrontMatterKey(text, 'pinned', true);
  expect(pinned).toBe(text.replace('owner: platform\n', '$&pinned: true\n'));
  expect(setFrontMatterKey(pinned, 'pinned', undefined)).toBe(text);
});

const plain = (trigger) =>
  `# No identity\n### Trigger\n${trigger}\n### Preferred Procedure\nSet it.\n### Validation Evidence\nIt worked.\n### Last Verified\n1 June 2026 (CI)\n`;

test.for([
  ['`git commit` fails with "Please tell me who you are" in `CI`.', ['*git commit*'], ['Please tell me who you are']],
  ['- Command: pytest <file>\n- Error: No module named app', ['*pytest*'], ['No module named app']],
  ['Running `make`:\n```\nld: cannot find -lz\n```', ['*make*'], ['ld: cannot find -lz']],
  ['Running jest prints SyntaxError: Cannot use import', [], ['SyntaxError: Cannot use import']],
  ["`pytest` says 'command not found'", ['*pytest*'], ['command not found']],
  ['> Please tell me who you are', [], ['Please tell me who you are']],
  ['```sh\nnpm run build\n```\nfails with:\n\n    heap out of memory', ['*npm run build*'], ['heap out of memory']],
  ['Command: `npx jest a.test.ts -t x`\nError: `Cannot find module ... in a`', ['*npx jest*'], ['Cannot find module']],
  ['Running `make up` (`address already in use`)', ['*make up*'], ['address already in use']],
  ['The user asks to "deploy it" and `terraform` hangs', ['*terraform*'], []],
  ['Jest fails with Cannot use import statement.', [], ['Cannot use import statement']],
])('a plain Markdown trigger is understood: %s', ([trigger, commands, errors]) => {
  expect(importPlainLesson(plain(trigger), 'x.md').lesson).toMatchObject({
    name: 'no-identity',
    when: { commands, errors },
    fix: 'Set it.',
    verified: '2026-06-01',
  });
});

test.for([
  ['Verified on June 1st, 2026 with Node 20', '2026-06-01'],
  ['- **2026-06-01**, in CI', '2026-06-01'],
  ['unknown', undefined],
])('a plain Markdown date is found in its sentence: %s', ([spelling, verified]) => {
  const { lesson } = importPlainLesson(plain('`make` fails').replace('1 June 2026 (CI)', spelling), 'x.md');
  expect(lesson.verified).toBe(verified);
});

test.for(['**$1:** ', '- $1: ', '**$1**: '])('labels such as %j do for headings', (label) => {
  const { lesson } = importPlainLesson(plain('`make` fails').replace(/### (.*)\n/g, label), 'x.md');
  expect(lesson).toMatchObject({ when: { commands: ['*make*'] }, fix: 'Set it.', verified: '2026-06-01' });
});

test('an imported file keeps the name that it gives itself, and two lessons in one file are not run together', () => {
  const text = plain('`make` fails');
  const { lesson } = importPlainLesson(`---\nname: mine\ndescription: My own\n---\n${text}`, 'x.md');
  expect(lesson).toMatchObject({ name: 'mine', description: 'My own' });
  expect(importPlainLesson(text + text, 'x.md').faults).toMatchObject([{ line: 11, message: /own file/ }]);
});

test("a change to a hand-written lesson keeps its owner's comments and layout", () => {
  const text = lessonText({
    when: '\n  errors:\n    - old words # seen in CI',
    keys: '# Ask the platform team\nowner: us\n',
  });
  const old = {
    ...parseLesson(text),
    text: text.replace('## Fix\n', '### fix\n\n'),
    home: 'team',
    file: 'x.md',
  } as const;
  const when = { commands: [], errors: ['old words', 'new words'] };
  expect(rewriteLesson(old, { ...old, when })).toBe(old.text.replace('in CI\n', '$&    - "new words"\n'));
  const fix = 'Run `make`.';
  expect(rewriteLesson(old, { ...old, fix })).toBe(text.replace(old.fix, fix));
  const narrower = { commands: ['make*'], errors: ['new words'] };
  expect(parseLesson(rewriteLesson(old, { ...old, when: narrower })).when).toEqual(narrower);
});

test('any damage to a file gives a lesson that survives being written, or a fault with a line', () => {
  const pieces = [
    '\n',
    '---\n',
    '## Fix\n',
    '```',
    ': ',
    '- ',
    '[',
    '{',
    '"',
    '&a ',
    '*a',
    '!!binary ',
    '? ',
    '\t',
    '__proto__: 1\n',
    '['.repeat(3000),
  ];
  const cut = fc.tuple(fc.nat(400), fc.nat(20), fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: 'binary' })));
  const damaged = fc
    .tuple(fc.constantFrom(clean, plain('`make` fails')), fc.array(cut, { maxLength: 4 }))
    .map(([start, cuts]) =>
      cuts.reduce((text, [at, size, piece]) => text.slice(0, at) + piece + text.slice(at + size), start),
    );
  fc.assert(
    fc.property(damaged, (text) => {
      const { lesson, faults } = readLesson(text, 'some.md');
      expect(Boolean(lesson)).toBe(faults.length === 0);
      const findings = [...lintLesson(text), ...(importPlainLesson(text, 'some.md')?.faults ?? [])];
      for (const { line } of findings) expect(line).toBeGreaterThan(0);
      if (lesson) expect(parseLesson(formatLesson(lesson))).toMatchObject({ name: lesson.name, when: lesson.when });
    }),
    { seed: 4, numRuns: 1000 },
  );
});
