import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  acrossEdits,
  edits,
  failed,
  fails,
  mcp,
  passes,
  reads,
  recorded,
  reminders,
  skipped,
  suite,
  times,
  unknown,
  writes,
} from '../story.ts';

const tax = suite({ 'adds tax': 'expected 10 to be 12' });
const red = fails('npm test', tax);
const green = passes('npm test', 'Tests  40 passed (40)');
const refused = (command) => fails(command, 'curl: (7) Failed to connect to localhost port 3000', 7);
const failing = (names) =>
  fails('npm test', suite(Object.fromEntries([...names].map((name) => [name, 'not implemented']))));
const typeErrors = (count) =>
  fails('tsc', Array.from({ length: count }, (_, n) => `a.ts(${n},1): error TS2304: No name`).join('\n'));
const jest = (value) => fails('jest', recorded('jest').failing.output.replace('Received: 10', `Received: ${value}`));
const otherFiles = (prefix) => [...'abcde'].map((name) => edits(`${prefix}/${name}.ts`));

test.each(
  Object.entries({
    'a new error after each fix': acrossEdits(
      ...[...'abcdef'].map((name) => fails('npm test', suite({ tax: `no ${name}` }))),
    ),
    'a value that comes closer': acrossEdits(...[5, 7, 9, 10, 11].map(jest)),
    'a new error beside two old ones': acrossEdits(
      ...[...'cdef'].map((name) => fails('npm test', suite({ a: 'old', b: 'older', tax: `no ${name}` }))),
    ),
    'a new detail from an unknown tool': acrossEdits(
      ...[...'abcd'].map((row) => fails('./lint', `row ${row} is too long\nError: the ledger did not validate`)),
    ),
    'fewer failing tests': acrossEdits(...['abcde', 'abcd', 'abc', 'ab', 'a'].map(failing)),
    'fewer of one compiler error': acrossEdits(...[5, 4, 3, 2, 1].map(typeErrors)),
    'red, green, red': acrossEdits(red, green, red, green, red, green),
    'the next red test each time': acrossEdits(...[...'abcd'].map(failing)),
    'narrowing a failure down': [
      red,
      fails('vitest run cart', tax.replace(/39 passed.*/, '3 passed')),
      fails('vitest run cart -t tax', tax.replace(/39 passed.*/, '3 skipped')),
    ],
    'a closer look, then a first fix': [red, passes('npm test | head', tax), edits(), red],
    'a retry after an install': [red, passes('npm ci'), red],
    'a retry after an unknown script': [red, passes('./reset-db'), red],
    'a retry after an unknown tool': [red, mcp('db__reset', {}), red],
    'a retry after an interrupted change': [red, skipped('npm install'), red],
    'a retry with a variable set': [red, fails('TZ=UTC npm test', tax)],
    'a retry after exporting one': [red, passes('export TZ=UTC'), red],
    'a retry in a virtual environment': [
      fails('pytest', 'no'),
      passes('source .venv/bin/activate'),
      fails('pytest', 'no'),
    ],
    'polling with sleeps between': times(8, refused('curl localhost:3000'), passes('sleep 2')),
    'polling in other words': [
      refused('curl localhost:3000'),
      passes('sleep 2'),
      refused('curl -v localhost:3000'),
      passes('sleep 2'),
      refused('curl -i localhost:3000'),
    ],
    'polling a server just started': [skipped('npm run dev'), ...times(5, refused('curl localhost:3000'))],
    'polling a job that says it is pending': times(6, fails('./deploy status', 'state: pending')),
    'searches that find nothing': [
      ...times(3, fails('rg legacy')),
      ...times(3, failed(mcp('docs__search', {}), 'No results found')),
    ],
    'three missing files': ['a', 'b', 'c'].map((path) => failed(reads(path), 'File does not exist.')),
    'one lint rule in one file after another': acrossEdits(
      ...[...'abc'].map((name) => fails('eslint .', `${name}.js\n  1:7  error  Unused  no-unused-vars`)),
    ),
    'new findings under the same last words': [...'abc'].map((name) =>
      fails(`git commit -m ${name}`, `${name} is unused\nhusky - pre-commit script failed (code 1)`),
    ),
    'three silent commands': ['./a', './b', './c'].map((command) => fails(command)),
    'three commands that only say they failed': ['a', 'b', 'c'].map((name) =>
      passes(`vitest ${name} | tail -1`, 'Tests  1 failed (1)'),
    ),
    'runs whose output goes to a file': acrossEdits(...times(4, fails('./check > /tmp/out.log 2>&1'))),
    'one command in three packages': ['a', 'b', 'c'].map((name) =>
      fails(`cd ${name} && npm run lint`, 'npm error Missing script: "lint"'),
    ),
    'a baseline run in one line': [
      red,
      edits(),
      red,
      passes('git stash && npm test; git stash pop', tax),
      edits(),
      red,
    ],
    'a baseline run in three': [red, edits(), red, passes('git stash'), red, passes('git stash pop'), red],
    'a baseline run on another branch': [
      red,
      edits(),
      red,
      passes('git checkout main'),
      red,
      passes('git checkout -'),
      red,
    ],
    'a baseline run that builds first': [red, edits(), red, passes('git stash'), passes('npm run build'), red],
    'an old failure while more tests pass': acrossEdits(
      ...[40, 41, 43, 44].map((total) => fails('npm test', suite({ old: 'no' }, total))),
    ),
    'an old failure between work on other files': [red, ...otherFiles('a'), red, ...otherFiles('b'), red],
    'an old failure seen far apart': times(3, red, edits(), ...times(20, reads('a.ts'))),
    'undoing a fix to see the test fail': [
      edits('a', 'x', 'y'),
      green,
      edits('a', 'y', 'x'),
      red,
      edits('a', 'x', 'y'),
    ],
    'one retreat': [red, edits('a', 'x', 'y'), fails('npm test', suite({ b: 'no' })), edits('a', 'y', 'x'), red],
    'rejected edits with an accepted one between': [failed(edits()), failed(edits()), edits(), failed(edits())],
    interrupts: times(3, fails('npm run dev', '^C', 130)),
    'unknown outcomes that read well': times(4, unknown('./sync', 'synced, 0 errors')),
    'error text read with an unknown outcome': times(4, unknown('cat ci.log', tax)),
  }),
)('no reminder for %s', (_, steps) => {
  expect(reminders(steps)).toEqual([]);
});

test('retrying an unreachable service after a pause is polling', () => {
  expect(reminders(times(6, refused('curl localhost:3000')), { seconds: 20 })).toEqual([]);
});

test('a run without failures never gets a reminder', () => {
  const passing = ['vitest', 'jest', 'mocha', 'unittest', 'go-test', 'rspec', 'eslint'].map(recorded);
  const step = fc.constantFrom(
    ...passing.flatMap(({ command, passing: { output } }) =>
      ['', ' | tail', ' | grep -i e', ' || true'].map((filter) => passes(command + filter, output)),
    ),
    passes('cat ci.log', tax),
    passes('sleep 5'),
    fails('grep -r legacy src'),
    skipped('npm run dev'),
    edits('a', 'x', 'y'),
    edits('a', 'y', 'x'),
    writes('b', 'x'),
    writes('b', 'y'),
    mcp('db__query', {}),
  );
  const run = fc
    .array(step, { minLength: 1, maxLength: 4 })
    .chain((few) => fc.array(fc.constantFrom(...few), { maxLength: 40, size: 'max' }));
  fc.assert(
    fc.property(run, (steps) => {
      expect(reminders(steps)).toEqual([]);
    }),
    { seed: 3, numRuns: 100 },
  );
});
