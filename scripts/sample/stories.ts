import { edited, failed, ran, read, type SampleStep } from './session.ts';

const NO_IDENTITY =
  'Author identity unknown\n\n*** Please tell me who you are.\n\nfatal: unable to auto-detect email address';

export function missingGitIdentity(): SampleStep[] {
  return [
    failed('git commit -am "Handle an empty cart"', NO_IDENTITY, 128),
    ran('git config user.email dev@example.com && git config user.name Dev'),
    ran('git commit -am "Handle an empty cart"', '[main 3f2a91c] Handle an empty cart\n 2 files changed'),
  ];
}

export function missingPytest(): SampleStep[] {
  return [
    failed('pytest tests/test_invoices.py', 'bash: line 1: pytest: command not found', 127),
    read('pyproject.toml'),
    ran('uv run pytest tests/test_invoices.py', '14 passed in 1.92s'),
  ];
}

export function missingClient(): SampleStep[] {
  return [
    failed('npm test', "Error: Cannot find module '.prisma/client/default'\nRequire stack:\n- src/db.js"),
    ran('npx prisma generate', 'Generated Prisma Client in 212ms'),
    ran('npm test', 'Tests: 48 passed, 48 total'),
  ];
}

export function stoppedDatabase(): SampleStep[] {
  const refused = failed('npm run migrate', 'Error: connect ECONNREFUSED 127.0.0.1:5432');
  return [
    refused,
    refused,
    ran('docker compose up -d db', 'Container shop-db-1 Started', 20),
    ran('npm run migrate', 'Applied 2 migrations'),
  ];
}

/** Edits that leave a failure as it was, and then the one that mends it. */
export function stubbornTest(tries: number): SampleStep[] {
  const command = 'npx vitest run test/checkout.test.ts';
  const output =
    'FAIL test/checkout.test.ts > applies the discount once\nAssertionError: expected 81 to be 90\nTests 1 failed | 11 passed';
  return guesswork(failed(command, output, 1, 31), 'src/discount.ts', tries).concat(ran(command, 'Tests 12 passed'));
}

export function stubbornType(tries: number): SampleStep[] {
  const output = "src/search.ts(41,7): error TS2322: Type 'string | undefined' is not assignable to type 'string'.";
  return guesswork(failed('npx tsc --noEmit', output, 2, 22), 'src/search.ts', tries).concat(ran('npx tsc --noEmit'));
}

export function blindRetries(tries: number): SampleStep[] {
  const output = "make: *** No rule to make target 'docs'.  Stop.";
  return Array.from({ length: tries }, () => failed('make docs', output, 2, 12));
}

export function ordinaryWork(topic: string): SampleStep[] {
  return [
    ran('git status --short', ` M src/${topic}.ts`),
    read(`src/${topic}.ts`),
    ran(`rg -n ${topic} src`, `src/${topic}.ts:1:export function ${topic}() {`),
    edited(`src/${topic}.ts`, 'return items;', 'return items.filter(Boolean);'),
    ran('git diff --stat', ' 1 file changed, 1 insertion(+), 1 deletion(-)'),
  ];
}

function guesswork(failure: SampleStep, path: string, tries: number): SampleStep[] {
  return Array.from({ length: tries }, (_, index) => [
    failure,
    edited(path, `const rate = guess${index};`, `const rate = guess${index + 1};`),
  ]).flat();
}
