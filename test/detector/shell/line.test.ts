import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchesCommand } from '../../../detector/command-glob.ts';
import { readShellLine } from '../../../detector/shell/line.ts';

const bare = (line) => readShellLine(line).commands.map(({ program, args }) => [program, ...args]);

test.each([
  [`echo "a && b" 'c | d' e\\;f`, [['echo', 'a && b', 'c | d', 'e;f']]],
  ['make \\\n  all # then; stop', [['make', 'all']]],
  ["cat > a.sh <<'EOF' && sh a.sh\nrm -rf x; it's\nEOF\nls", [['cat'], ['sh', 'a.sh'], ['ls']]],
  [
    `git commit -m "$(cat <<'EOF'\nDon't (ever\nEOF\n)"; ls`,
    [['git', 'commit', '-m', "$(cat <<'EOF'\nDon't (ever\nEOF\n)"], ['ls']],
  ],
  ['CI=1 timeout -k 5 60 npx --yes jest -t x 2>&1', [['jest', '-t', 'x']]],
  ['sudo -u dev env A=1 /usr/bin/python3.12 -m pytest -q', [['pytest', '-q']]],
  [`F=a.py; python "$F" '$F'`, [[''], ['python', 'a.py', '$F']]],
  [
    `bash -lc 'go vet && go test'`,
    [
      ['go', 'vet'],
      ['go', 'test'],
    ],
  ],
  [
    'for f in a b; do if test -f $f; then wc $f; fi; done',
    [
      ['test', '-f', '$f'],
      ['wc', '$f'],
    ],
  ],
  ['diff <(sort a) b', [['diff', '<(sort a)', 'b']]],
  ['C:\\tools\\node.exe app.js', [['node', 'app.js']]],
])('finds the commands of %j', (line, expected) => {
  expect(bare(line)).toEqual(expected);
});

test('follows cd, and leaves it with its subshell', () => {
  const { commands } = readShellLine('cd api && (cd ../web && make); export CI=1; npm test');
  const work = commands.filter(({ role }) => role === 'work');
  expect(work.map(({ directory }) => directory)).toEqual(['web', 'api']);
  expect(work[1].variables).toEqual({ CI: '1' });
});

test.each(
  Object.entries({
    look: [
      'ls -la',
      'cat a | grep b',
      'git diff',
      'git stash list',
      'sed -n 1,5p a',
      'node --version',
      'git config user.name',
    ],
    run: ['npm test', 'npx tsc --noEmit', 'bin/test', 'pytest > /tmp/out 2>&1', 'npm test | tee test.log', './sync'],
    change: [
      'sed -i s/a/b/ f',
      'echo a >> notes.txt',
      'pip install a',
      'npm run build',
      'make',
      'eslint --fix .',
      'git config user.name Dev',
      `python -c "open('a', 'w')"`,
      'python gen.py > data.json',
      'echo a | tee .env',
    ],
    wait: ['sleep 5', 'sleep 5 && curl localhost', 'gh pr checks 4', 'curl -f localhost/health'],
  }).flatMap(([effect, lines]) => lines.map((line) => [line, effect])),
)('%s is a %s', (line, effect) => {
  expect(readShellLine(line).effect).toBe(effect);
});

test('knows what a line is run for, and when its exit code says nothing about that', () => {
  const line = readShellLine('cd a && sed -i s/a/b/ f && npm test 2>&1 | tail -5');
  expect(line.subject.text).toBe('npm test 2>&1');
  expect(line.commands.map(({ role }) => role)).toEqual(['steering', 'work', 'work', 'filter']);
  const hiding = [
    'make | tail',
    'make || true',
    'make; echo $?',
    'ls; make && ls',
    'cat a | python b.py',
    'cat a | head',
  ];
  expect(hiding.map((text) => readShellLine(text).hidesExitCode)).toEqual([true, true, true, false, false, false]);
});

test('a glob is tried on each command, with and without its prefixes and wrappers', () => {
  const line = 'cd web && CI=1 timeout 60 npx jest --ci | tail; echo "rm -rf"';
  const matches = (glob) => matchesCommand([glob], line);
  expect(
    ['jest *', 'npx jest*', 'timeout 60 *', 'CI=1 *jest*', 'tail', 'cd web &&*'].filter((glob) => !matches(glob)),
  ).toEqual([]);
  expect(['jest', 'rm *', '--ci*', '60 npx*'].filter(matches)).toEqual([]);
});

test('any text is read, into a bounded number of commands', () => {
  const piece = fc.constantFrom(
    ...` \n;&|()<>'"\\$\`{}#=`,
    '<<',
    'EOF',
    '$(',
    'a',
    'cd',
    'bash -c ',
    'timeout',
    '2>&1',
    '__proto__',
    'constructor',
  );
  const text = fc.oneof(
    fc.array(piece, { maxLength: 60 }).map((pieces) => pieces.join('')),
    fc.string({ unit: 'binary' }),
  );
  fc.assert(
    fc.property(text, (line) => {
      const { commands } = readShellLine(line);
      expect(commands.length).toBeLessThanOrEqual(line.length);
      for (const command of commands) expect(typeof command.program).toBe('string');
    }),
    { seed: 3, numRuns: 3000 },
  );
});

test('whatever is quoted comes back as one argument', () => {
  const quote = (word) => `'${word.replaceAll("'", `'\\''`)}'`;
  fc.assert(
    fc.property(fc.array(fc.string({ unit: fc.constantFrom(...` \n;&|()<>'"\\$\`#ab`) })), (words) => {
      expect(bare(`run ${words.map(quote).join(' ')} | tail`)).toEqual([['run', ...words], ['tail']]);
    }),
    { seed: 3, numRuns: 1000 },
  );
});

test('of a huge line the start and the end are read', () => {
  const line = `cat > big.txt <<EOF\n${'a; b\n'.repeat(1_000_000)}EOF\nnpm test`;
  expect(bare(line)).toEqual([['cat'], ['npm', 'test']]);
});
