import { expect, test } from 'vitest';
import { acrossEdits, fails, passes, reminders } from '../story.ts';

const thrice = (step) => acrossEdits(step(1), step(2), step(3));
const python = (error, frame = 'line 4, in <module>') =>
  `Traceback (most recent call last):\n  File "load.py", ${frame}\n    run()\n${error}`;
const fault = (n) => ['', 'owner is unset', 'ranges overlap', 'title is too long'][n];
const name = (n) => ['', 'load', 'clean', 'report'][n];

test.each(
  Object.entries({
    'what a first run downloads': (n) => `${n === 1 ? 'Downloading lib\nCompiling lib\n' : ''}no linker is set up`,
    'ids and times in JSON': (n) => `{"pid":4${n},"conn_id":${n},"duration_ms":1${n},"msg":"over quota"}`,
    'log prefixes': (n) => `[ 1${n}.52] over quota\nE0601 09:00:0${n}.5512 7${n} main.go:4] over quota`,
    "a log's time before a comparison": (n) => `2026-06-01 09:00:0${n} ERROR size should be 4`,
    'positions in other notations': (n) => `a.nim(${n}, 5) Error: no y\nl.${n} \\foo\nbin/run:${n}: bad word`,
    'offsets in an object file': (n) => `a.c:(.text+0x${n}f): undefined reference to 'f'`,
    "a mock's id": (n) => `E   AssertionError: assert <Mock id='14023${n}881234'> == 3`,
    'the order of numbered failures': (n) => `2 failing\n${n}) adds\n${4 - n}) rounds`,
  }),
)('one failure is seen through %s', (_, output) => {
  expect(reminders(thrice((n) => fails('./job', output(n))))).toEqual(['stall@4']);
});

test.each(
  Object.entries({
    "a child process's words": (n) => `${fault(n)}\n${python('subprocess.CalledProcessError: status 1')}`,
    'a score above the exception': (n) => `passed ${n}/12\n${python('RuntimeError: not valid')}`,
    'a complaint beside a harmless error': (n) => `fatal: not a git repository\nbuild error: ${fault(n)}`,
    'the function that an index error comes from': (n) =>
      python('IndexError: list index out of range', `line 4, in ${name(n)}`),
    'the class that a null pointer comes from': (n) =>
      `Exception in thread "main" java.lang.NullPointerException\nat shop.${name(n)}(Shop.java:3)`,
    'the line of a syntax error': (n) => `File "a.py", line 3\ndef ${name(n)}()\n^\nSyntaxError: invalid syntax`,
    "the cause under Gradle's task": (n) => `Execution failed for task ':gen'.\n> ${fault(n)}\nBUILD FAILED in 2s`,
    "what was thrown under Jest's title": (n) => `● cart › adds\n${fault(n)}\nTests: 1 failed, 1 total`,
    'a TAP comment': (n) => `not ok 1 adds\n# ${fault(n)}\n1..1`,
    "a remote's reason": (n) => `remote: ${fault(n)}\nerror: failed to push some refs`,
    'the line under a bare error code': (n) => `A.hs:3:1: error: [GHC-1]\n${fault(n)}`,
    'a time held against a bound': (n) => `p95 of ${9 - n}00ms exceeds 200ms`,
    'a position that is asserted': (n) => `AssertionError: expected 'bad at line ${n}' to be 'bad at line 9'`,
  }),
)('progress shows in %s', (_, output) => {
  expect(reminders(thrice((n) => fails('./job', output(n))))).toEqual([]);
});

test.each([
  ['flake8 | tail', "a.py:3:1: F821 undefined name 'x'"],
  ['pyright | tail', 'a.py:3:1 - error: "x" is not defined\n1 error, 0 warnings'],
  ['lua a.lua | tail', 'lua: a.lua:3: attempt to index a nil value\nstack traceback:\na.lua:3: in main chunk'],
  ['cmake -B out | tail', 'CMake Error at CMakeLists.txt:3 (foo):\nUnknown command\n-- Configuring incomplete'],
  ['./check | tail', 'total differs\nPassed: 4, Failed: 1'],
  ['./verify || echo "verify failed"', 'part 3 differs\nverify failed'],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the shell's variable
  ['./verify | tail; echo "rc=${PIPESTATUS[0]}"', 'part 3 differs\nrc=1'],
  ['out=$(pytest); echo "$out" | tail', 'FAILED t.py::test_a - KeyError\n1 failed in 1s'],
])('a failure is seen behind %s', (command, output) => {
  expect(reminders(thrice(() => passes(command, output)))).toEqual(['stall@4']);
});

test.each([
  ['./run_tests.sh | tail', `${python('ValueError: on purpose')}\nAll tests passed`],
  ['npm run build | tail', 'fatal: not a git repository\n✓ built in 1.2s'],
  ['./probe || echo absent', 'absent'],
])('no failure is seen behind %s', (command, output) => {
  expect(reminders(thrice(() => passes(command, output)))).toEqual([]);
});

test("the agent's own echo is no part of a failure", () => {
  const steps = [1, 2].map((n) => fails(`echo "try ${n}"; ./sync`, `try ${n}\nwrong licence key`));
  expect(reminders(steps)).toEqual(['blind-repeat@1']);
});
