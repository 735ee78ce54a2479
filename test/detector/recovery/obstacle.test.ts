import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readObstacle } from '../../../detector/recovery/obstacle.ts';

test.each([
  ['bash: line 1: cargo: command not found', 'missing-program', 'cargo: command not found'],
  ['zsh: command not found: cargo', 'missing-program', 'command not found: cargo'],
  ['/bin/sh: 1: cargo: not found', 'missing-program', 'cargo: not found'],
  ["'cargo' is not recognized as an internal or external command,", 'missing-program', "'cargo' is not recognized as"],
  ["/usr/bin/env: 'node': No such file or directory", 'missing-program', "node': No such file or directory"],
  ['error: no such command: `nextest`', 'missing-program', 'no such command: `nextest`'],
  ["ModuleNotFoundError: No module named 'google.cloud'", 'missing-module', "No module named 'google.cloud'"],
  ["Error: Cannot find package '@acme/ui' imported from /w/a.js", 'missing-module', "Cannot find package '@acme/ui'"],
  ['a.c:1:10: fatal error: zlib.h: No such file or directory', 'missing-module', 'fatal error: zlib.h: No such file'],
  [
    'ImportError: libGL.so.1: cannot open shared object file: No such file or directory',
    'missing-module',
    'libGL.so.1: cannot open shared object file',
  ],
  ['cannot load such file -- nokogiri (LoadError)', 'missing-module', 'cannot load such file -- nokogiri'],
  ["Failed opening required '/w/vendor/autoload.php'", 'missing-module', 'vendor/autoload.php'],
  [
    'error NETSDK1004: Run a NuGet package restore to generate this file.',
    'missing-module',
    'Run a NuGet package restore',
  ],
  ["Error: Cannot find module '/home/dev/shop/dist/main.js'", 'missing-build', "dist/main.js'"],
  ["Error: Cannot find module './dist/main.js'", 'missing-build', "Cannot find module './dist/main.js'"],
  ["make: *** No rule to make target 'check'.  Stop.", 'missing-script', "No rule to make target 'check'."],
  ["fatal: bad revision 'origin/main'", 'missing-branch', "bad revision 'origin/main"],
  ["fatal: detected dubious ownership in repository at '/w'", 'setting', 'detected dubious ownership in repository'],
  ['error: externally-managed-environment', 'setting', 'externally-managed-environment'],
  ['ERROR: JAVA_HOME is not set and no java command could be found', 'setting', 'JAVA_HOME is not set'],
  ['./run.sh: line 4: SHOP_DB_URL: unbound variable', 'setting', 'SHOP_DB_URL: unbound variable'],
  ['SHOP_KEY environment variable is required', 'setting', 'SHOP_KEY environment variable is required'],
  ['go: go.mod requires go >= 1.24 (running go 1.21.5)', 'version', 'go.mod requires go'],
  ['java.lang.UnsupportedClassVersionError: Main', 'version', 'UnsupportedClassVersionError'],
  ['bash: /home/dev/shop/gradlew: Permission denied', 'permission', 'gradlew: Permission denied'],
  ['Error: connect ECONNREFUSED 127.0.0.1:6379', 'service', 'ECONNREFUSED 127.0.0.1:6379'],
  ['Error: connect ECONNREFUSED 127.0.0.1:49731', 'service', 'ECONNREFUSED'],
  ['sed: illegal option -- r', 'usage', 'illegal option -- r'],
  ['npm error code ECONNRESET', 'outage', 'ECONNRESET'],
  ['\u001b[31mbash: cargo\u001b[0m: command not found\r\n', 'missing-program', 'cargo: command not found'],
  [
    'checking 14 widgets\n[09:41:07] the catalogue is not seeded in /tmp/shop-8f3a2c\nnpm error code 1',
    'other',
    'the catalogue is not seeded in',
  ],
  ['FAIL widgets\nno catalogue: run tools/fill first', 'other', 'no catalogue: run tools/fill first'],
])('%j is a %s, known by %j', (output, kind, phrase) => {
  expect(readObstacle(output)).toMatchObject({ kind, phrase });
});

test.each([
  ['Author identity unknown', "fatal: unable to auto-detect email address (got 'dev@box.(none)')"],
  ['sh: 1: tsx: not found', 'ERR_PNPM_RECURSIVE_EXEC_FIRST_FAIL  Command "tsx" not found'],
  ["error: pathspec 'main' did not match any file(s)", 'fatal: invalid reference: main'],
  ['12:00:01 no catalogue was found in /tmp/a1', '17:45:59 no catalogue was found in /var/b2'],
])('%j and %j are one obstacle', (one, other) => {
  expect(readObstacle(one).identity).toBe(readObstacle(other).identity);
});

test('an error that the output merely quotes is not the obstacle', () => {
  const output = [
    '✓ explains that git: command not found',
    "  12 |   throw new Error('No module named yaml');",
    'AssertionError: expected 3 to be 4',
  ].join('\n');
  expect(readObstacle(output).kind).toBe('code');
});

test.each(['', 'failed', 'npm error code 1\nnpm error command failed', 'make: *** [Makefile:4: check] Error 2'])(
  '%j would match any failure, so it gives no phrase',
  (output) => {
    expect(readObstacle(output).phrase).toBeUndefined();
  },
);

test('a phrase is a short, literal part of the output', () => {
  const word = fc.constantFrom(
    'error:',
    'x',
    '/a/b',
    '12',
    'cannot',
    'is not installed',
    ': not found',
    '\n',
    'y'.repeat(300),
  );
  fc.assert(
    fc.property(fc.array(word, { maxLength: 30 }), (words) => {
      const output = words.join(' ');
      const { phrase = '' } = readObstacle(output);
      expect(output).toContain(phrase);
      expect(phrase.length).toBeLessThanOrEqual(100);
    }),
  );
});
