import { expect, test } from 'vitest';
import { fails, ok, recoveriesIn } from './story.ts';

const noJq = fails('jq .name shop.json', 'bash: jq: command not found');
const noScript = fails('npm run build:css', 'npm error Missing script: "build:css"');
const refused = fails('npm run e2e', 'Error: connect ECONNREFUSED 127.0.0.1:3000');
const inBackground = (command) => ({ ...ok(command), result: { status: 'skipped', output: '' } });

test.each(
  Object.entries({
    'a script with part of the missing name': [noScript, ok('npm run css')],
    'a snippet that reads the same file': [noJq, ok(`node -p "require('./shop.json').name"`)],
    'a script run as a module': [
      fails('python shop/cli.py', 'ImportError: attempted relative import with no known parent package'),
      ok('python -m shop.cli'),
    ],
    'another interpreter for the same module': [
      fails('python -m pytest tests/a.py', 'bash: python: command not found'),
      ok('python3 -m pytest tests/a.py'),
    ],
    'a script run from its own folder': [
      fails(
        'python3 manage.py migrate',
        "python3: can't open file '/home/dev/shop/manage.py': [Errno 2] No such file or directory",
      ),
      ok('cd backend && python3 manage.py migrate'),
    ],
    'a wrapper run from its own folder': [
      fails('./gradlew test', 'bash: ./gradlew: No such file or directory'),
      ok('cd android && ./gradlew test'),
    ],
    'another toolchain': [
      fails('cargo build', 'error: this may not be used on the stable release channel'),
      ok('cargo +nightly build'),
    ],
    "an interpreter's setting": [
      fails('bin/analyse', 'PHP Fatal error: Allowed memory size of 1024 bytes exhausted'),
      ok('php -d memory_limit=1G bin/analyse'),
    ],
    'tests that now run, whatever they are named': [
      fails('npm test -- --fast', 'Unknown option --fast'),
      fails('npx jest', '✕ must set the id before saving\nTests: 1 failed, 1 total'),
    ],
  }),
)('%s is a detour', (_, story) => {
  expect(recoveriesIn(story)).toEqual([{ shape: 'detour', failures: [0], fix: [1], proof: 1 }]);
});

test.each(
  Object.entries({
    'a server started in the background': [refused, inBackground('npm run dev'), ok('npm run e2e')],
    'a setting that git needs even to look': [
      fails('git status', "fatal: detected dubious ownership in repository at '/srv/shop'"),
      ok('git config --global --add safe.directory /srv/shop'),
      ok('git log -3'),
    ],
    'golden files written anew': [
      fails('go test ./...', '--- FAIL: TestPage (0.0s)\noutput differs from the golden file'),
      ok('go test ./web -update'),
      ok('go test ./web'),
    ],
  }),
)('%s is a repair', (_, story) => {
  expect(recoveriesIn(story)).toEqual([{ shape: 'repair', failures: [0], fix: [1], proof: 2 }]);
});

test.each(
  Object.entries({
    'a snippet about something else': [noJq, ok('node -p "1 + 1"')],
    'moving the file': [noJq, ok('mv shop.json data/')],
    'a server that may never have run': [
      fails('npm run dev', 'bash: vite: command not found'),
      inBackground('npm start'),
    ],
    'a mistyped revision': [fails('git log nope', "fatal: bad revision 'nope'"), ok('npm install'), ok('git status')],
  }),
)('%s is no recovery', (_, story) => {
  expect(recoveriesIn(story)).toEqual([]);
});

test("skipping a commit's checks is no recovery", () => {
  const refusedCommit = fails('git commit -m x', 'src/a.ts:3: error no-unused-vars\nhusky - pre-commit script failed');
  expect(recoveriesIn([refusedCommit, ok('HUSKY=0 git commit -m x')])).toEqual([]);
});
