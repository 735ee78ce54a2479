import { expect, test } from 'vitest';
import { acrossEdits, edits, fails, passes, reminders, suite, times } from '../story.ts';

const thrice = (step) => acrossEdits(step(1), step(2), step(3));
const traceback = 'Traceback (most recent call last):\n  File "load.py", line 4, in <module>\nKeyError: 7';

test.each(
  Object.entries({
    'a position after a space': (n) => fails('flutter test', `Actual: <10>\ncart_test.dart 1${n}:5  main`),
    'the id of a crashed process': (n) => fails('./shop', `bash: line 1: 41${n} Segmentation fault ./shop`, 139),
    'debug prints': (n) => fails('./load.lua', `${`dbg row ${n}\n`.repeat(n)}lua: attempt to index a nil value`),
    'the wait that a rate limit asks for': (n) => fails('./sync', `over the limit, retry after ${n}s`),
    'a progress bar': (n) => fails('./fetch', `got ${n}%\rgot 99%\nthe archive is damaged`),
    'the names of pods, threads and requests': (n) =>
      fails('./smoke', `Thread-${n}: api-7d9f8b6c5d-${'bcdf'[n]}kqpz refused req_${'ABCD'[n]}bTwXyHv`),
    'the order in which browser tests start': (n) =>
      fails('playwright test', `✘ ${n} [chromium] › tax\n1) [chromium] › tax\nError: not visible\n1 failed`),
    'a pipe after a suite that cannot load': () => passes('npx jest | tail -1', 'SyntaxError: Unexpected token'),
    'a pipe after terraform': () => passes('terraform plan | tail', '│ Error: Unsupported argument\n╵'),
    'a pipe after docker': () => passes('docker build . | tail', 'ERROR: failed to solve: no such stage\n-----'),
    'a pipe after an unknown tool': () => passes('./deploy | tail', 'packing\nerror: no region is chosen'),
    '|| true after an unknown tool': () => passes('./deploy || true', 'deploy: error: no region is chosen'),
    'a script that prints its traceback and exits 0': () => passes('python load.py', traceback),
  }),
)('a stall is seen through %s', (_, step) => {
  expect(reminders(thrice(step))).toEqual(['stall@4']);
});

test.each(
  Object.entries({
    'a time that nears its budget': thrice((n) => fails('./bench', `took ${9 - n}00ms, budget 100ms`)),
    'a size that nears its limit': thrice((n) => fails('./weigh', `over the size limit by ${9 - n} kB`)),
    'a script that logs a traceback and goes on': thrice(() => passes('python load.py', `${traceback}\nloaded`)),
    'an error that head happens to end on': thrice(() => passes('./deploy | head -1', 'error: retrying')),
    bisecting: times(4, passes('git bisect bad'), fails('npm test', suite({ tax: 'no' }))),
  }),
)('silent on %s', (_, steps) => {
  expect(reminders(steps)).toEqual([]);
});

test('two versions that each satisfy one check and fail the other oscillate', () => {
  const forth = [fails('tsc --noEmit', 'error TS7006: untyped'), edits('a.ts', 'x', 'x: any'), passes('tsc --noEmit')];
  const back = [fails('eslint .', '1:2  error  Unexpected any'), edits('a.ts', 'x: any', 'x'), passes('eslint .')];
  expect(reminders([...forth, ...back, ...forth])).toEqual(['oscillation@7']);
});

test('a missing program is one cause, whether a shell or Python misses it', () => {
  const steps = [
    fails('pytest', 'bash: pytest: command not found', 127),
    fails('python -m pytest', '/usr/bin/python: No module named pytest'),
    fails('make test', 'sh: 1: pytest: not found'),
  ];
  expect(reminders(steps)).toEqual(['same-error@2']);
});

test.each(
  Object.entries({
    'an indented diff': (n) => `● tax\nexpect(received).toEqual(expected)\n+   "total": ${n},\nTests: 1 failed`,
    'a list of calls': (n) => `● tax\nexpect(fn).toHaveBeenCalledWith()\nReceived\n1: ${n}\nTests: 1 failed`,
    'a message of two lines': (n) => `--- FAIL: TestTax\ncart_test.go:9: wrong output:\ntotal ${n}`,
    'a thrown string': (n) => `1 failing\n1) cart\ntax:\ntotal is ${n}`,
    'the line that names the test': (n) => `FAILED a.py::test_tax - assert ${n} == 9\n1 failed in 1s`,
    'a score above the assertion': (n) => `accuracy: 0.${n}\n${traceback}`,
    'how often one finding is listed': (n) => "a.py:3:1: F821 undefined name 'x'\n".repeat(5 - n),
    'the submodule that is missing': (n) => `${traceback}\nModuleNotFoundError: No module named 'shop.part${n}'`,
  }),
)('progress is seen when it shows only in %s', (_, output) => {
  expect(reminders(thrice((n) => fails('./check', output(n))))).toEqual([]);
  expect(reminders(thrice(() => fails('./check', output(1))))).toEqual(['stall@4']);
});

const red = fails('npm test', suite({ tax: 'no' }));
const noLint = (line) => fails(line, 'npm error Missing script: "lint"');

test.each(
  Object.entries({
    'one command sent to three packages': [...'abc'].map((name) => noLint(`npm --prefix ${name} run lint`)),
    'a service that is starting': times(3, fails('systemctl is-active shop', 'activating', 3)),
    'a cloud waiter': times(3, fails('aws ecs wait services-stable', 'Max attempts exceeded', 255)),
    'looking for what a job will write': [passes('./render &'), ...times(3, fails('ls out', 'ls: out: missing', 2))],
    'questions answered by exit code': times(2, fails('jq -e .a b', 'null'), fails('npm outdated', 'a 1 2')),
    'stopping what is not running': thrice(() => fails('pkill vite')),
    'a pipe closed by head': thrice(() => passes('python a.py | head', `${traceback}\nBrokenPipeError: 32`)),
    'a server tried out under timeout': thrice(() => fails('timeout 5 npm start', 'listening on 3000', 124)),
    'a script that shows a saved traceback': times(3, passes(`python -c "print(open('a').read())"`, traceback)),
    'a retry after a fixer that left findings': [red, fails('eslint --fix .', '1:1  error  no-var'), red],
    'one retry of a test after a pause': [red, passes('sleep 5'), red],
  }),
)('no reminder for %s', (_, steps) => {
  expect(reminders(steps)).toEqual([]);
});

test.each(
  Object.entries({
    'a folder named in two ways': [[noLint('cd a && npm run lint'), noLint('npm -w a run lint')], 'blind-repeat@1'],
    'another echo': [[noLint('echo 1; npm run lint'), noLint('echo 2; npm run lint')], 'blind-repeat@1'],
    'pauses with nothing to wait for': [times(3, red, passes('sleep 5')), 'blind-repeat@4'],
    'three programs that miss one host': [
      ['curl', 'git', 'pip'].map((program) => fails(`${program} x`, `${program}: Could not resolve host: shop.test`)),
      'same-error@2',
    ],
  }),
)('a loop is seen through %s', (_, [steps, reminder]) => {
  expect(reminders(steps)).toEqual([reminder]);
});
