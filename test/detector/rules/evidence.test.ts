import { expect, test } from 'vitest';
import { reminderFor } from '../../../hooks/steps/remind/notes.ts';
import { acrossEdits, edits, failed, fails, mcp, passes, play, reads, reminders, suite, times } from '../story.ts';

const red = fails('npm test', suite({ tax: 'expected 10 to be 12' }));
const green = passes('npm test', 'Tests  40 passed (40)');
const upTo = (count) => Array.from({ length: count }, (_, n) => n + 1);
const killed = (command, output = '') => fails(command, `Command timed out after 2m\n${output}`, 143);

test.each(
  Object.entries({
    'a count above it': (n) => `processed ${n * 71} records\nledger out of balance`,
    'a count below it': (n) => `ledger out of balance\nprocessed ${n * 71} records`,
    'a debug print': (n) => `row is ${'abcdef'[n - 1]}\nsync: cannot open the ledger`,
    'a progress bar': (n) => `10%|# | ${n}/9\nKilled`,
  }),
)("%s delays the reminder for an unknown tool's error, and does not hide it", (_, output) => {
  expect(reminders(acrossEdits(...upTo(6).map((n) => fails('./sync', output(n)))))).toEqual(['stall@8']);
});

test('an error that a success prints too says nothing about a failure', () => {
  const noise = 'error: telemetry is unreachable';
  const steps = [...'abc'].map((name) => fails(`./load ${name}`, noise));
  expect(reminders(steps)).toEqual(['same-error@2']);
  expect(reminders([passes('./load z', `${noise}\nloaded`), ...steps])).toEqual([]);
});

test('the command that a shell quotes back says nothing about a failure', () => {
  const steps = ['cd a && make', 'cd a && make -j', 'cd a && make all'].map((command) =>
    fails(command, `+ ${command}\nThe token '&&' is not valid.\n+ FullyQualifiedErrorId : InvalidEndOfLine`),
  );
  expect(reminders(steps)).toEqual(['same-error@2']);
});

test.each([
  ['an unrelated test that passes', passes('vitest run other.test.ts', 'Tests  3 passed (3)')],
  ['a narrowed run that fails', fails('vitest run -t tax', suite({ tax: 'expected 10 to be 12' }, 1))],
  ['another failure', fails('tsc', 'a.ts(1,1): error TS2304: No name')],
])('a stall is seen through %s', (_, between) => {
  const steps = [red, between, edits(), red, between, edits(), red];
  expect(reminders(steps).join()).toMatch(/^(stall|same-error)@\d$/);
  expect(play(steps).loops.at(-1).rule).toBe('stall');
});

test('evidence ends where the failure passed under any of its commands', () => {
  const narrow = { ...red, call: { ...red.call, command: 'vitest run cart' } };
  expect(reminders([narrow, edits(), passes('vitest run cart'), edits(), red, edits(), red])).toEqual([]);
});

test('evidence ends where the failure shrank', () => {
  const failing = (names) => fails('npm test', suite(Object.fromEntries([...names].map((name) => [name, 'no']))));
  expect(reminders(acrossEdits(...['abcde', 'abcd', 'abc', 'abc', 'abc'].map(failing)))).toEqual(['stall@8']);
});

const broken = (file, restore) => [edits(file, 'lock()', '// off'), red, restore(file)];

test.each([
  ['an edit', (file) => edits(file, '// off', 'lock()')],
  ['git', (file) => passes(`git checkout ${file}`)],
  ['a saved copy', (file) => passes(`mv ${file}.bak ${file}`)],
])('code that is broken on purpose and restored by %s is no loop', (_, restore) => {
  expect(reminders([green, ...[...'abcd'].flatMap((file) => broken(file, restore))])).toEqual([]);
});

test('fixes that miss and are taken back are a stall', () => {
  const tries = [...'ab'].flatMap((file) => broken(file, () => edits(file, '// off', 'lock()')));
  expect(reminders([red, ...tries])).toEqual(['stall@5']);
});

test.each(
  Object.entries({
    addresses: (name) => fails(`wget https://shop.test/${name}.zip`, 'ERROR 404: Not Found.', 8),
    'addresses that curl does not fail on': (name) => passes(`curl -s https://shop.test/${name}`, '404: Not Found'),
    pages: (name) => failed(mcp('web__open', { name }), 'Request failed with status code 404'),
    devices: (name) => fails(`mount /dev/sd${name} /mnt`, `mount: special device /dev/sd${name} does not exist.`, 32),
    programs: (name) => fails(`run${name} tests`, `bash: run${name}: command not found`, 127),
  }),
)('guessing %s is a loop', (_, guess) => {
  const steps = [...'abc'].map(guess);
  expect(reminders(steps)).toEqual(['same-error@2']);
  expect(reminderFor(play(steps).loops[2]).text).toContain('Stop guessing names');
});

test('one missing name under three commands is no guessing', () => {
  const steps = [...'abc'].map((name) => fails(`deno ${name}`, 'bash: deno: command not found', 127));
  expect(reminderFor(play(steps).loops[2]).text).toContain('met the same error');
});

test('files that are found between those that are not are no guessing', () => {
  const steps = [...'abcdef'].flatMap((path) => [failed(reads(path), 'File does not exist.'), ...times(3, reads('x'))]);
  expect(reminders(steps)).toEqual([]);
});

test.each([
  ['its name', [killed('python game.py'), fails('timeout 9 python3 -u game.py', '', 124), killed('./game.py')]],
  ['its prompt', [killed('./maze', 'move>'), killed('make play', 'move>'), fails('timeout 5 sh run', 'move>', 124)]],
])('a program that hangs however it is started is known by %s', (_, steps) => {
  expect(reminders(steps)).toEqual(['timeouts@2']);
});

test('different slow work under limits that the agent chose is no loop', () => {
  expect(reminders([...'abc'].map((name) => fails(`timeout 5 ./${name}`, `running ${name}`, 124)))).toEqual([]);
});
