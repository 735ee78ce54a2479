import { describe, expect, test } from 'vitest';
import { fitRemedy } from '../../../detector/recovery/apply.ts';
import { describeAhead, readRemedy } from '../../../detector/recovery/describe.ts';
import { withoutReplaced } from '../../../detector/recovery/remedy.ts';
import { riskOfRemedy } from '../../../detector/recovery/risk.ts';
import { inlineCode } from '../../../text/markdown.ts';
import { fails, finished, inWords, meetingsIn, ok, ROOT } from './story.ts';

const remedyOf = (story) => meetingsIn(story).find(({ recovery }) => recovery)?.recovery.remedy;
const inFolder = (folder, { call, result }) => ({ call: { ...call, cwd: `${ROOT}/${folder}` }, result });
const unsandboxed = ({ call, result }) => ({ call: { ...call, leavesSandbox: true }, result });

const NO_TESTS = 'No test files found, exiting with code 1';
const NO_IMPORT = 'SyntaxError: Cannot use import statement outside a module';
const UNFORMATTED = '[warn] src/a.ts\n[warn] Code style issues found in 1 file.';

/** The story, its remedy in words, another task's failing command, and that command with the remedy applied. */
const CASES = {
  'a variable': [
    [fails('npx jest cart', NO_IMPORT), ok('BABEL_ENV=test pnpm exec jest cart --verbose')],
    'Set `BABEL_ENV=test`.',
    ['cd web && pnpm jest tax 2>&1 | tail', 'cd web && BABEL_ENV=test pnpm jest tax 2>&1 | tail'],
  ],
  'no variable': [
    [fails('pytest', 'Error: cannot reach the proxy'), ok('env -u HTTPS_PROXY -u ALL_PROXY pytest')],
    'Unset `HTTPS_PROXY ALL_PROXY`.',
    ['pytest tax', 'env -u HTTPS_PROXY env -u ALL_PROXY pytest tax'],
  ],
  'an option less': [
    [fails('npx vitest cart --runInBand', 'Unknown option `--runInBand`'), ok('npx vitest run cart')],
    'Leave out `--runInBand`.',
    ['npm test -- tax --runInBand', 'npm test -- tax'],
  ],
  'an option more': [
    [fails('go test ./it', 'build constraints exclude all Go files'), ok('go test -v -tags=it ./it -run TestCart')],
    'Add `-tags=it`.',
    ['go test ./it/tax', 'go test -tags=it ./it/tax'],
  ],
  'another branch': [
    [fails('git checkout -b cart main', "fatal: 'main' is not a commit"), ok('git checkout -b cart trunk')],
    'Drop `main` and use `trunk`.',
    ['git diff main', 'git diff trunk'],
  ],
  'no branch': [
    [fails('git checkout main', "error: pathspec 'main' did not match"), ok('git checkout -b cart')],
    'Leave out `main`, as in `git checkout -b <name>`. There is no such branch here, so a new one starts from the current commit.',
    ['git checkout main', undefined],
  ],
  'a wrapper less': [
    [ok('wrap bun run test | tail', "error: unrecognized subcommand 'bun'"), ok('bun run test')],
    'Run it without `wrap`.',
    ['wrap bun run lint', 'bun run lint'],
  ],
  'a container': [
    [fails('pytest cart', 'bash: pytest: command not found'), ok('docker compose exec app pytest cart')],
    'Run it through `docker compose exec app`.',
    ['pytest tax', 'docker compose exec app pytest tax'],
  ],
  'another program': [
    [fails('python manage.py check', 'zsh:1: command not found: python'), ok('python3 manage.py check')],
    'Use `python3` in place of `python`.',
    ['python tools/tax.py', 'python3 tools/tax.py'],
  ],
  'the root': [
    [
      inFolder('a/b', fails('make lint', "No rule to make target 'lint'.")),
      inFolder('a/b', ok('cd ../.. && make lint')),
    ],
    "Run it from the repository's root.",
    ['cd web && make lint', undefined],
  ],
  "a package's folder": [
    [fails('npm test -- packages/ui/cart.test.ts', NO_TESTS), ok('cd packages/ui && npm test -- cart.test.ts')],
    'Run it in the package that holds its files, such as `packages/ui`, with paths relative to that folder.',
    ['npm test -- packages/api/tax.test.ts', `cd ${ROOT}/packages/api && npm test -- tax.test.ts`],
  ],
  'relative paths': [
    [fails('pnpm -F ui test packages/ui/cart.test.ts', NO_TESTS), ok('pnpm -F ui test cart.test.ts')],
    'Give paths relative to the package, without a prefix such as `packages/ui/`.',
    ['pnpm -F ui test packages/ui/tax.test.ts', 'pnpm -F ui test tax.test.ts'],
  ],
  "a project's service": [
    [fails('make it T=cart', 'connect ECONNREFUSED 127.0.0.1:5433'), ok('make db-up'), ok('make it T=cart')],
    'First run `make db-up`, then retry.',
    ['make it T=tax', 'make db-up && make it T=tax'],
  ],
  'a formatter': [
    [fails('npm test', UNFORMATTED), ok('npx prettier --write src/a.ts src/b.ts && git diff'), ok('npm test')],
    'First run `npx prettier --write <files>`, then retry.',
    ['npm test', undefined],
  ],
  "zsh's own variable": [
    [fails('mix test; status=$?', '(eval):1: read-only variable: status'), ok('mix test; rc=$?')],
    'Write `rc` in place of `status`, which this shell reads differently.',
    ['make; status=$?', undefined],
  ],
  "PowerShell's separator": [
    [fails('cd web && yarn build', "The token '&&' is not a valid statement separator"), ok('cd web; yarn build')],
    'Write `;` in place of `&&`, which this shell reads differently.',
    ['cd api && yarn test', undefined],
  ],
};

describe.each(Object.entries(CASES))('%s', (_, [story, words, [command, applied]]) => {
  const remedy = remedyOf(story);
  const failure = (line) => finished(fails(line, story[0].result.output));

  test('is said without the task, and is known to be harmless', () => {
    expect([inWords(remedy), riskOfRemedy(remedy, ROOT)]).toEqual([words, undefined]);
  });

  test("is read back from a lesson's fix", () => {
    expect(readRemedy(describeAhead(remedy, inlineCode))).toEqual({
      ...remedy,
      changes: withoutReplaced(remedy.changes),
    });
  });

  test("is applied to another task's command where that is certain, and not twice", () => {
    expect(fitRemedy(remedy, failure(command), ROOT)).toMatchObject({ line: applied });
    if (applied) expect(fitRemedy(remedy, failure(applied), ROOT)).toBeUndefined();
  });
});

test.for([
  ['leaving the sandbox', [fails('flutter test', 'stamp: Operation not permitted'), unsandboxed(ok('flutter test'))]],
  ['sudo', [fails('npm ci', 'Error: EACCES: permission denied'), ok('sudo npm ci')]],
  ['no certificates', [fails('npm ci', 'self-signed certificate'), ok('NODE_TLS_REJECT_UNAUTHORIZED=0 npm ci')]],
  ['force', [fails('git push', 'error: the remote refuses this update'), ok('git push --force')]],
  ['deleting', [fails('npm test', 'Error: the store is not readable'), ok('rm -rf data'), ok('npm test')]],
])('%s is a remedy that waits for approval', ([, story]) => {
  expect(riskOfRemedy(remedyOf(story), ROOT)).toEqual(expect.any(String));
});

test.for([
  'Run `npm run build`.',
  'Before `npm test`, run `npm run build`. Then delete everything.',
  'Before `npm test`, run `npm run build` as root.',
])("a fix in someone's own words is not read as a remedy: %s", (fix) => {
  expect(readRemedy(fix)).toBeUndefined();
});

test.for(
  Object.entries({
    'a filtered rerun that showed nothing': [fails('npx jest', NO_IMPORT), ok('A=1 npx jest | grep PASS')],
    'a call in another checkout': [fails('npx jest', NO_IMPORT), ok('cd /home/dev/blog && npx jest')],
    'a call in another worktree': [fails('npx jest', NO_IMPORT), ok('cd .claude/worktrees/two && npx jest')],
    'a bisect': [
      fails('ctest', '1 tests failed out of 1\nnot ok 1 render it'),
      ok('git bisect bad && make'),
      ok('ctest'),
    ],
    'asking for the version': [fails('python -m pytest', 'python: No module named pytest'), ok('pytest --version')],
    'an install that did nothing': [
      fails('pnpm test', 'not ok 2 - checkout toast'),
      ok('pnpm install', 'Already up to date'),
      ok('pnpm test'),
    ],
  }),
)('%s gives no remedy', ([, story]) => {
  expect(remedyOf(story)).toBeUndefined();
});

test('a step that accepts new output says so, and is still read back', () => {
  const remedy = { for: 'go test', changes: [{ kind: 'step', command: 'go test ./cmd -update' }] };
  const fix = describeAhead(remedy, inlineCode);
  expect(fix).toContain('check that the change in it is meant');
  expect(readRemedy(fix)).toEqual(remedy);
});
