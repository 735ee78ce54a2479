import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { outputLines } from '../../../detector/failure/output-lines.ts';
import { readFailure } from '../../../detector/failure/read.ts';
import { likeness } from '../../../detector/rules/likeness.ts';
import { acrossEdits, attemptOf, callOf, fails, passes, recorded, reminders, unknown } from '../story.ts';

const isSameFailure = (a, b) => likeness(a, b).score === 1;
const tools = readdirSync(new URL('../../fixtures/tools', import.meta.url))
  .filter((name) => name.endsWith('.json'))
  .map((name) => name.replace('.json', ''));

describe.each(tools)('%s', (tool) => {
  const { command, ...takes } = recorded(tool);
  const run = (take) => fails(command, takes[take].output, takes[take].exitCode);

  test('a failure that has only moved keeps its fingerprint, and stalls', () => {
    expect(attemptOf(run('again')).failure).toBe(attemptOf(run('failing')).failure);
    expect(reminders(acrossEdits(run('failing'), run('again'), run('failing')))).toEqual(['stall@4']);
  });

  test('another error or value is another failure', () => {
    expect(isSameFailure(attemptOf(run('failing')), attemptOf(run('changed')))).toBe(false);
  });

  test('its failure is seen without an exit code, and its success is none', () => {
    const outcomes = (output) =>
      [
        passes(`${command} 2>&1 | tail -200`, output),
        passes(`${command} || true`, output),
        unknown(command, output),
      ].map((step) => attemptOf(step).outcome);
    expect(outcomes(takes.failing.output)).toEqual(['failed', 'failed', 'failed']);
    expect(outcomes(takes.passing.output)).toEqual(['ok', 'ok', 'unknown']);
  });

  test('a cut view matches the whole', () => {
    const { call, result } = run('failing');
    const [firstError] = readFailure(call, result).lines;
    const lines = outputLines(result.output);
    const cut = passes(`${command} | tail`, lines.slice(lines.indexOf(firstError)).join('\n'));
    expect(isSameFailure(attemptOf(run('failing')), attemptOf(cut))).toBe(true);
  });

  test('its output in a file that is read is no failure', () => {
    for (const line of [
      'cat ci.txt | tail',
      'mkdir -p out; tail ci.log',
      'git pull; gh run view --log | tail',
      'curl -s ci/log | tail',
    ]) {
      const { output } = takes.failing;
      expect(attemptOf(passes(line, `log of run 7\n${output}`)).outcome, line).toBe('ok');
    }
  });
});

test.each([
  ['vitest', /FAIL|Assertion/],
  ['vitest', /Tests /],
  ['jest', /✕/],
  ['jest', /●|Expected|Received/],
  ['pytest', /^FAILED/],
  ['cargo-test', /FAILED/],
  ['cargo-build', /^error/],
  ['go-test', /FAIL/],
  ['rspec', /examples,/],
])('%s through grep %s matches the whole', (tool, pattern) => {
  const { command, failing } = recorded(tool);
  const found = failing.output.split('\n').filter((line) => pattern.test(line));
  const view = attemptOf(passes(`${command} | grep x`, found.join('\n')));
  expect(isSameFailure(attemptOf(fails(command, failing.output)), view)).toBe(true);
});

test('the error lines are given as printed', () => {
  const step = passes('tsc | head', '\u001b[96mcart.ts\u001b[0m(4,2): error TS2304: Cannot find name\r\n\r\nDone\r\n');
  expect(readFailure(callOf(step), step.result)).toEqual({
    lines: ['cart.ts(4,2): error TS2304: Cannot find name'],
  });
});

test.each([
  fails('rg legacy src'),
  fails('cd src && grep -rn legacy . | head -0; grep a b'),
  fails('npm test 2>&1 | grep FAIL'),
  fails('git diff --exit-code', '-error\n+failure'),
  fails('diff a b', '< Error: one\n> Error: two'),
  fails('which deno node', '/usr/bin/node'),
  fails('ls *.rej 2>/dev/null', '', 2),
  fails('find . -name "*.ts" | xargs grep legacy', '', 123),
  passes('./sync; echo "exit=$?"', 'synced 3\nexit=0'),
  passes('node retry.js', 'Traceback (most recent call last):\nValueError: logged'),
  passes('npm test | tail', 'FAIL: simulated outage\nfatal: simulated\n  12 passing (3s)'),
  passes('pytest | tail', '3 passed in 0.1s\nTraceback (most recent call last):\nOSError: logged'),
])('is no failure: $call.command', (step) => {
  expect(attemptOf(step).outcome).toBe('ok');
});

test.each([
  fails('grep a missing.txt', 'grep: missing.txt: No such file or directory', 2),
  fails('./build && grep ok dist/log', 'build: cannot open manifest'),
  passes('make > /tmp/make.log 2>&1; tail /tmp/make.log', 'make: *** [Makefile:2: all] Error 1'),
  passes('pnpm -r test | tail -40', 'Tests  1 failed | 2 passed (3)\nTests  9 passed (9)'),
  passes('dotnet test | tail', 'Failed!  - Failed: 1, Passed: 3'),
  passes('ctest | tail', '50% tests passed, 1 tests failed out of 2'),
  passes('./sync; echo "exit=$?"', 'ledger locked\nexit=3'),
  passes('ruby a.rb 2>&1 | head', "a.rb:1:in 'main': undefined method 'x' (NoMethodError)"),
  passes('mix test | tail', '4 tests, 1 failure'),
])('is a failure: $call.command', (step) => {
  expect(attemptOf(step).outcome).toBe('failed');
});

test('a row of the table is heeded behind a pipe, whatever its words', () => {
  expect(
    attemptOf(passes('./build 2>&1 | tail', 'compiling\n  e: Cart.kt: (3, 1): Unresolved reference')).outcome,
  ).toBe('failed');
});
