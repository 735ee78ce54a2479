import { describe, expect, test } from 'vitest';
import { edit, fails, ok, read, recoveriesIn } from './story.ts';

const NO_IDENTITY = 'Author identity unknown\n\n*** Please tell me who you are.';
const NO_YAML = "Traceback (most recent call last):\nModuleNotFoundError: No module named 'yaml'";
const NO_PYTEST = 'bash: pytest: command not found';
const RED_TEST = 'FAIL cart.test.js\nAssertionError: expected 3 to be 4\nTests: 1 failed, 7 passed';
const NOT_SEEDED = 'the widget catalogue is empty, nothing to check';
const REFUSED = 'Error: connect ECONNREFUSED 127.0.0.1:5432';

describe('something is done and the same action then works', () => {
  test.each([
    ['git commit -m "Add cart"', NO_IDENTITY, 'git config user.email dev@example.com'],
    ['node bin/shop.js', "Error: Cannot find module '/home/dev/shop/dist/main.js'", 'npm run build'],
    ['npm test', "Error: Cannot find module '../dist/index.js'", 'npm run build'],
    ['./shop --check', 'bash: ./shop: No such file or directory', 'make'],
    ['python report.py', NO_YAML, 'pip install pyyaml'],
    ['npm test', "Error: Cannot find module 'supertest'", 'npm ci'],
    ['npm test', 'sh: 1: vitest: not found', 'npm install'],
    ['jq .name package.json', 'bash: jq: command not found', 'apt-get update && apt-get install -y jq'],
    ['cat package.json | jq .name', 'bash: jq: command not found', 'brew install jq'],
    ['go build ./...', 'missing go.sum entry for module providing package example.com/x', 'go mod tidy'],
    ['bundle exec rspec', 'Migrations are pending.', 'bin/rails db:migrate RAILS_ENV=test'],
    ['pytest', REFUSED, 'docker compose up -d db'],
    ['./deploy.sh', 'bash: ./deploy.sh: Permission denied', 'chmod +x deploy.sh'],
    ['npm start', 'Error: DATABASE_URL is not set', 'cp .env.example .env'],
    ['npm start', 'Error: DATABASE_URL is not set', 'export DATABASE_URL=postgres://localhost/shop'],
    ['npm start', 'Error: DATABASE_URL is not set', 'echo DATABASE_URL=sqlite:shop >> .env'],
    ['npm run lint', '[warn] Code style issues found in 2 files.', 'npx prettier --write .'],
    ['./check.sh', NOT_SEEDED, './tools/fill-catalogue'],
    ['./check.sh', NOT_SEEDED, 'node tools/catalogue.js --fill'],
    ['./shop verify', NOT_SEEDED, './shop warm'],
    ['make check', 'no catalogue\nmake: *** [Makefile:4: check] Error 1', 'make catalogue'],
    ['./check.sh', 'unprimed', 'touch .primed'],
    ['npm test', 'Error: the widget catalogue is empty\n    at load (/home/dev/shop/load.js:3:9)', 'npm run widgets'],
    ['python check.py', 'Traceback (most recent call last):\nRuntimeError: catalogue is empty', 'python tools/fill.py'],
    ['npm test', RED_TEST, 'rm -rf node_modules/.cache'],
  ])('%s, failing with %j, after %s', (action, output, fix) => {
    expect(recoveriesIn([fails(action, output), ok(fix), ok(action)])).toEqual([
      { shape: 'repair', failures: [0], fix: [1], proof: 2 },
    ]);
  });

  test('the fix and the proof may be one line', () => {
    const story = [
      fails('git add -A && git commit -m "Add cart"', NO_IDENTITY),
      ok('git config user.name Dev && git config user.email dev@example.com && git commit -m "Add the cart"'),
    ];
    expect(recoveriesIn(story)).toEqual([{ shape: 'repair', failures: [0], fix: [1], proof: 1 }]);
  });

  test('every failed attempt is counted, and looks and what did not help stay out of the fix', () => {
    const story = [
      fails('./check.sh', NOT_SEEDED),
      ok('./tools/reindex'),
      fails('./check.sh', NOT_SEEDED),
      read('README.md'),
      fails('./check.sh --verbose', NOT_SEEDED),
      ok('ls tools && grep -rn catalogue tools'),
      ok('./tools/fill-catalogue'),
      ok('git status'),
      ok('./check.sh'),
    ];
    expect(recoveriesIn(story)).toEqual([{ shape: 'repair', failures: [0, 2, 4], fix: [6], proof: 8 }]);
  });

  test('settings add up', () => {
    const story = [
      fails('git commit -m x', NO_IDENTITY),
      ok('git config user.name Dev'),
      fails('git commit -m x', NO_IDENTITY),
      ok('git config user.email dev@example.com'),
      ok('git commit -m x'),
    ];
    expect(recoveriesIn(story)).toEqual([{ shape: 'repair', failures: [0, 2], fix: [1, 3], proof: 4 }]);
  });

  test('one missing module after another is two recoveries', () => {
    const story = [
      fails('python report.py', NO_YAML),
      ok('pip install pyyaml'),
      fails('python report.py', "ModuleNotFoundError: No module named 'jinja2'"),
      ok('pip install jinja2'),
      ok('python report.py'),
    ];
    expect(recoveriesIn(story)).toEqual([
      { shape: 'repair', failures: [0], fix: [1], proof: 2 },
      { shape: 'repair', failures: [2], fix: [3], proof: 4 },
    ]);
  });

  test('an edit to a file of local settings is a fix', () => {
    const story = [fails('npm start', 'Error: DATABASE_URL is not set'), edit('/home/dev/shop/.env'), ok('npm start')];
    expect(recoveriesIn(story)).toEqual([{ shape: 'repair', failures: [0], fix: [1], proof: 2 }]);
  });

  test('a known cure counts although code was edited meanwhile', () => {
    const story = [
      fails('python report.py', NO_YAML),
      edit('report.py'),
      ok('uv pip install pyyaml'),
      ok('python report.py'),
    ];
    expect(recoveriesIn(story)).toEqual([{ shape: 'repair', failures: [0], fix: [2], proof: 3 }]);
  });

  test('a failure hidden by a pipe counts', () => {
    const story = [ok('python report.py 2>&1 | tail', NO_YAML), ok('pip install pyyaml'), ok('python report.py')];
    expect(recoveriesIn(story)).toEqual([{ shape: 'repair', failures: [0], fix: [1], proof: 2 }]);
  });
});

describe('another command does the job', () => {
  test.each([
    ['pytest tests/test_cart.py', NO_PYTEST, 'bin/test tests/test_cart.py'],
    ['pytest', NO_PYTEST, 'uv run pytest'],
    ['python report.py', 'bash: python: command not found', 'python3 report.py'],
    ['python report.py', NO_YAML, '.venv/bin/python report.py'],
    ['npx jest cart', 'SyntaxError: Cannot use import statement outside a module', 'BABEL_ENV=test npx jest cart'],
    ['npm test', RED_TEST, 'TZ=UTC npm test'],
    ['./check.sh', 'refusing to touch the live catalogue', './check.sh --sandbox'],
    ['./check.sh', 'refusing to touch the live catalogue', './check.sh --profile local'],
    ['npm install', 'npm error ERESOLVE unable to resolve dependency tree', 'npm install --legacy-peer-deps'],
    ['npm test', 'npm error Missing script: "test"', 'npx vitest run'],
    ['npm test', 'npm error Missing script: "test"', 'cd web && npm test'],
    ['cargo build', 'Could not resolve host: example.com', 'cargo build --offline'],
    ['pip install lxml', 'Command timed out after 2m', 'apt-get install -y lxml'],
    ['pip install lxml==3.1', 'ERROR: No matching distribution found for lxml==3.1', 'pip install lxml'],
    ['npm test', 'Command timed out after 2m', 'npm test -- --watchAll=false'],
    ['git checkout main', "error: pathspec 'main' did not match any file(s) known to git", 'git checkout master'],
    ['git diff main', "fatal: ambiguous argument 'main': unknown revision", 'git diff master'],
    ['git commit -m x', NO_IDENTITY, 'git -c user.name=Dev -c user.email=dev@example.com commit -m x'],
    ['docker-compose up -d', 'bash: docker-compose: command not found', 'docker compose up -d'],
    ['gradle build', 'bash: gradle: command not found', './gradlew build'],
    ['yarn install', 'bash: yarn: command not found', 'npm install'],
    ['rg total src', 'bash: rg: command not found', 'grep -rn total src'],
    ['pnpm -F ui test packages/ui/cart.test.ts', 'No test files found', 'pnpm -F ui test cart.test.ts'],
  ])('%s, failing with %j, gives way to %s', (action, output, other) => {
    expect(recoveriesIn([fails(action, output), ok('ls'), ok(other)])).toEqual([
      { shape: 'detour', failures: [0], fix: [2], proof: 2 },
    ]);
  });

  test('tests that now run and find a fault prove that the obstacle is gone', () => {
    const story = [fails('pytest', NO_PYTEST), fails('uv run pytest', RED_TEST)];
    expect(recoveriesIn(story)).toEqual([{ shape: 'detour', failures: [0], fix: [1], proof: 1 }]);
  });

  test('a long run of failed attempts belongs to the recovery whole', () => {
    const failures = Array.from({ length: 8 }, (_, at) => at);
    const story = [...failures.map((at) => fails(`pytest tests/test_${at}.py`, NO_PYTEST)), ok('bin/test')];
    expect(recoveriesIn(story)).toEqual([{ shape: 'detour', failures, fix: [8], proof: 8 }]);
  });
});

describe('no lesson comes of', () => {
  const MISSING_HELPER = "Error: Cannot find module './helper'";
  test.each(
    Object.entries({
      'fixing the code': [fails('npm test', RED_TEST), edit('cart.js'), ok('npm test')],
      'fixing the code and building it': [
        fails('npm test', RED_TEST),
        edit('cart.js'),
        ok('npm run build'),
        ok('npm test'),
      ],
      'fixing the code from the shell': [
        fails('./check.sh', NOT_SEEDED),
        ok('sed -i s/a/b/ cart.js'),
        ok('./check.sh'),
      ],
      'a script that patches the code': [
        fails('npm test', RED_TEST),
        edit('patch.py'),
        ok('python patch.py'),
        ok('npm test'),
      ],
      'a branch that is there already': [
        fails('git checkout -b cart', "fatal: a branch named 'cart' already exists"),
        ok('git checkout cart'),
      ],
      'putting the work aside': [fails('npm test', RED_TEST), ok('git stash'), ok('npm test')],
      'writing the missing module': [
        fails('npm test', MISSING_HELPER),
        edit('helper.js'),
        ok('npm run build'),
        ok('npm test'),
      ],
      'dropping an import': [
        fails('python report.py', NO_YAML),
        edit('report.py'),
        ok('./notify'),
        ok('python report.py'),
      ],
      'running fewer tests': [fails('pytest', RED_TEST), ok('pytest -k checkout'), ok('pytest --deselect=cart')],
      'a retry that simply works': [fails('pytest', REFUSED), ok('sleep 5'), ok('pytest')],
      'a retry with a look between': [fails('./check.sh', NOT_SEEDED), ok('cat check.sh'), ok('./check.sh -v')],
      'an outage that passes during other work': [
        fails('npm install', 'npm error 503 Service Unavailable'),
        ok('./tools/status'),
        ok('npm install --prefer-online'),
      ],
      'a flaky test with a check between': [fails('npm test', RED_TEST), ok('npm run lint'), ok('npm test')],
      'a mistyped path': [
        fails(
          'python scrips/report.py',
          "python: can't open file 'scrips/report.py': [Errno 2] No such file or directory",
        ),
        ok('python scripts/report.py'),
      ],
      'a mistyped test file': [fails('npx jest crat', 'No tests found, exiting with code 1'), ok('npx jest cart')],
      'a mistyped folder': [
        fails('cd wbe && npm test', 'bash: cd: wbe: No such file or directory'),
        ok('cd web && npm test'),
      ],
      'a mistyped program': [fails('pytets tests', 'bash: pytets: command not found'), ok('pytest tests')],
      'a mistyped script': [fails('npm run tset', 'npm error Missing script: "tset"'), ok('npm run test')],
      'a mistyped branch': [
        fails('git checkout mian', "error: pathspec 'mian' did not match"),
        ok('git checkout main'),
      ],
      'giving up and doing something else': [fails('pytest', NO_PYTEST), ok('python report.py'), ok('git commit -m x')],
      'a fix that did not work': [
        fails('python report.py', NO_YAML),
        ok('pip install yml'),
        fails('python report.py', NO_YAML),
      ],
      'an install that failed': [
        fails('pytest', NO_PYTEST),
        fails('pip install pytest', 'error: offline'),
        ok('pytest'),
      ],
      'asking for the version': [fails('pytest', NO_PYTEST), ok('python -m unittest --help')],
    }),
  )('%s', (_, story) => {
    expect(recoveriesIn(story)).toEqual([]);
  });
});
