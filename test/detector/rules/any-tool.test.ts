import { expect, test } from 'vitest';
import { acrossEdits, edits, failed, fails, mcp, passes, reminders, suite, times } from '../story.ts';

const thrice = (step) => acrossEdits(step(1), step(2), step(3));
const traceback = 'Traceback (most recent call last):\n  File "load.py", line 4, in <module>\nKeyError: 7';

test.each(
  Object.entries({
    'a position after a space': (n) => fails('flutter test', `Actual: <10>\ncart_test.dart 1${n}:5  main`),
    'the id of a crashed process': (n) => fails('./shop', `bash: line 1: 41${n} Segmentation fault ./shop`, 139),
    'debug prints': (n) => fails('./load.lua', `${`dbg row ${n}\n`.repeat(n)}lua: attempt to index a nil value`),
    'build statistics': (n) => fails('bazel test', `INFO: ${n} processes: 1 internal\n[  FAILED  ] Cart.Tax`),
    'the wait that a rate limit asks for': (n) => fails('./sync', `over the limit, retry after ${n}s`),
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
    'three pages that are not there': [1, 2, 3].map((page) =>
      failed(mcp('web__fetch', { page }), 'Request failed with status code 404'),
    ),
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
