import { expect, test } from 'vitest';
import { formatLesson, rewriteLesson } from '../../../lessons/file/format.ts';
import { lintLesson } from '../../../lessons/file/lint.ts';
import { parseLesson } from '../../../lessons/file/parse.ts';
import { lessonText } from '../../support/lessons.ts';

const guard = (when, keys = '') => lessonText({ when, keys: `guard: true\n${keys}` });

test('a guard is read and written whole, with `unless` beside `when` or inside it', () => {
  const beside = parseLesson(guard('{ commands: ["git push*"], paths: "gen/**" }', 'unless: "*--dry-run*"\n'));
  expect(beside).toMatchObject({
    when: { commands: ['git push*'], paths: ['gen/**'] },
    guard: true,
    unless: ['*--dry-run*'],
  });
  expect(parseLesson(formatLesson(beside))).toEqual(beside);
  const text = guard('{ commands: ["git push*"], paths: ["gen/**"], unless: ["*--dry-run*"] }');
  expect(parseLesson(text)).toEqual(beside);
  for (const change of [{ unless: ['git push -n*'] }, { when: { commands: ['git pull*'], errors: [] } }]) {
    const edited = { ...beside, ...change };
    expect(parseLesson(rewriteLesson({ ...beside, text }, edited))).toEqual(edited);
  }
});

test.for([
  [guard('always'), 'a guard needs `commands` or `paths`'],
  [guard('{ commands: ["jest*"], errors: ["Cannot use import"] }'), 'cannot have `errors`'],
  [lessonText({ when: '{ paths: ["gen/**"] }' }), '`paths` needs `guard: true`'],
  [lessonText({ keys: 'guard: perhaps\n' }), '`guard` must be true or false'],
  [guard('{ paths: ["../gen/**"] }'), "from the repository's root"],
])('a guard that cannot work is refused with its cause: %#', ([text, cause]) => {
  expect(lintLesson(text).map(({ message }) => message)).toEqual([expect.stringContaining(cause)]);
});

const rulesFor = (list, globs) => lintLesson(guard(JSON.stringify({ [list]: globs }))).map(({ rule }) => rule);

test.for([
  [
    'commands',
    ['*', '* *', '**', '*e*', '*in*', '*e*s*', '*-*', '*/*', '* -*', 'g*'],
    ['rm *', 'rm -rf*', '*.env*', 'ls'],
  ],
  ['paths', ['**', '*', '**/*', '**/*.*', './**', '**/[a-z]*', '{gen,**}/*'], ['gen/**', '**/*.lock', '*.{c,h}']],
])('lint refuses %s that match nearly everything', ([list, broad, narrow]) => {
  for (const glob of broad) expect(rulesFor(list, [...narrow, glob]), glob).toEqual(['broad-trigger']);
  expect(rulesFor(list, narrow)).toEqual([]);
});
