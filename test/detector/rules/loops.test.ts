import { expect, test } from 'vitest';
import {
  acrossEdits,
  edits,
  failed,
  fails,
  mcp,
  passes,
  reads,
  reminders,
  suite,
  times,
  unknown,
  writes,
} from '../story.ts';

const tax = suite({ 'adds tax': 'expected 10 to be 12' });
const rounding = suite({ rounds: 'expected 1.25 to be 1.3' });
const red = fails('npm test', tax);
const refused = 'curl: (7) Failed to connect to localhost port 3000 after 1 ms: Connection refused';
const rejected = (path) => failed(edits(path), 'String to replace not found in file.');
const killed = (command, progress) => fails(command, `Command timed out after 2m 0s\n${progress}`, 143);
const noModule = "Traceback (most recent call last):\nModuleNotFoundError: No module named 'yaml'";

const LOOPS = {
  'blind-repeat': {
    'with looks and checks between': [red, reads('a.ts'), passes('git diff'), passes('npm run lint'), red],
    'under a cd and a timeout': [{ ...red, cwd: '/srv/shop/web' }, fails('cd web && timeout 60 npm test', tax)],
    'after an edit that was rejected': [red, rejected('a.ts'), red],
    'of a build': times(2, fails('go build ./...', './a.go:2:13: undefined: price')),
    'of a silent script': times(2, fails('./check.sh')),
    'behind a pipe': times(2, passes('npm test | tail', tax)),
    'of a read': times(2, failed(reads('a.ts'), 'File does not exist.')),
    'of a call to a closed port': times(2, fails('curl localhost:3000/users', refused, 7)),
    'of a pending migration': times(2, fails('bin/rails test', 'Migrations are pending.')),
    'with keys in another order': [
      failed(mcp('db__run', { a: 1, b: 2 }), 'No'),
      failed(mcp('db__run', { b: 2, a: 1 }), 'No'),
    ],
  },
  stall: {
    'across edits': acrossEdits(red, red, red),
    'across edits on the same line': ['a', 'b', 'c'].map((to) => fails(`sed -i s/x/${to}/ a.ts && npm test`, tax)),
    'across changes by a script': [red, passes('python fix.py'), red, passes('python fix2.py'), red],
    'across installs': [
      fails('pytest', noModule),
      passes('pip install yaml'),
      fails('pytest', noModule),
      passes('pip install pyyaml'),
      fails('pytest', noModule),
    ],
    'through changing filters': acrossEdits(
      red,
      passes('npm test | grep FAIL', tax.split('\n')[0]),
      passes('npm test | tail', tax),
    ),
    'in an unknown tool': acrossEdits(
      ...[3, 9, 14].map((line) => fails('zig build', `a.zig:${line}:5 unused local constant`)),
    ),
    'that quotes its moving source line': acrossEdits(
      ...[3, 9, 14].map((line) => fails('terraform plan', `│ Error: Unsupported argument\n│   ${line}:   size = 1`)),
    ),
    'with a pause before each run': acrossEdits(...times(3, fails('sleep 2 && npm test', tax))),
    'with passing type checks between': [
      red,
      edits(),
      passes('tsc --noEmit'),
      red,
      edits(),
      passes('tsc --noEmit'),
      red,
    ],
    'whose words shift and come back': acrossEdits(
      ...[9, 10, 11, 11].map((n) => fails('npm test', suite({ tax: `got ${n}` }))),
    ),
  },
  'same-error': {
    'under other runners': ['npm test', 'npx vitest run', 'pnpm test'].map((command) => fails(command, tax)),
    'under other interpreters': ['python', 'python3', '.venv/bin/python'].map((python) =>
      fails(`${python} a.py`, noModule),
    ),
    'under other queries': ['a', 'b', 'c'].map((column) =>
      fails(
        `psql -c 'select ${column} from users'`,
        `ERROR:  relation "users" does not exist\nLINE 1: select ${column} from users`,
      ),
    ),
    'under a read tool': [
      fails('cat .env', 'cat: .env: No such file or directory'),
      failed(reads('/srv/shop/.env'), 'File does not exist.'),
      fails('ls -l ./.env', "ls: cannot access './.env': No such file or directory", 2),
    ],
    'in the words of three tools': [
      fails('cat data/rates.csv', 'cat: data/rates.csv: No such file or directory'),
      fails('python a.py', "FileNotFoundError: [Errno 2] No such file or directory: 'data/rates.csv'"),
      failed(mcp('files__load', {}), "ENOENT: no such file or directory, open './data/rates.csv'"),
    ],
  },
  refiltering: {
    'though one filter shows nothing': [
      passes('npm test | tail', tax),
      fails('npm test | grep Error:'),
      passes('npm test | head -2', 'RUN'),
    ],
  },
  oscillation: {
    'between two failures': acrossEdits(...times(2, red, fails('npm test', rounding))),
    'between two texts': [
      edits('a.ts', 'x', 'y'),
      red,
      edits('a.ts', 'y', 'x'),
      fails('tsc', 'no'),
      edits('a.ts', 'x', 'y'),
    ],
    'between two whole files': [
      writes('a', 'x'),
      red,
      writes('a', 'y'),
      fails('tsc', 'no'),
      writes('a', 'x'),
      fails('make', 'never'),
      writes('a', 'y'),
    ],
  },
  'rejected-edits': {
    'with other files edited between': [
      rejected('a.ts'),
      edits('b.ts'),
      rejected('/srv/shop/a.ts'),
      reads('a.ts'),
      rejected('a.ts'),
    ],
    'that read like an empty search': [1, 2, 3].map(() => failed(edits('a.ts'), 'No match found')),
    'that say nothing': [1, 2, 3].map(() => failed(edits('a.ts'))),
  },
  timeouts: { 'whatever was printed by then': [1, 2, 3].map((n) => killed(`python train${n}.py`, `epoch ${n}`)) },
  'unconfirmed-repeat': { 'of words of error': times(3, unknown('./sync', 'could not open the ledger')) },
  'endless-polling': {
    'with growing pauses': times(25, refused).map((output, n) => fails(`sleep ${n}; curl localhost/health`, output, 7)),
    'at any speed': times(25, fails('sleep 1; curl localhost:3000', refused, 7)),
  },
};

const cases = Object.entries(LOOPS).flatMap(([rule, loops]) =>
  Object.entries(loops).map(([how, steps]) => [rule, how, steps]),
);

test.each(cases)('%s %s', (rule, _, steps) => {
  expect(reminders(steps)).toEqual([`${rule}@${steps.length - 1}`]);
});

test('slow polling has its reminder after both the tries and the minutes', () => {
  const polls = times(14, fails('gh pr checks 4', 'build pending', 8), passes('sleep 60'));
  expect(reminders(polls, { seconds: 30 })).toEqual(['endless-polling@22']);
  expect(reminders(polls, { seconds: 10 })).toEqual([]);
});

test('unknown outcomes count only within 12 attempts and 10 minutes', () => {
  const sync = unknown('./sync', 'could not open the ledger');
  expect(reminders(times(3, sync), { seconds: 301 })).toEqual([]);
  expect(reminders(times(3, sync), { seconds: 300 })).toEqual(['unconfirmed-repeat@2']);
  const spread = (count) => [sync, sync, ...times(count, reads('a.ts')), sync];
  expect(reminders(spread(10))).toEqual([]);
  expect(reminders(spread(9))).toEqual(['unconfirmed-repeat@11']);
});

test('thresholds are settings', () => {
  expect(reminders(times(3, red), { config: { detection: { blindRepeats: 3 } } })).toEqual(['blind-repeat@2']);
  const config = { detection: { stallAttempts: 4 } };
  expect(reminders(acrossEdits(...times(4, red)), { config })).toEqual(['stall@6']);
});
