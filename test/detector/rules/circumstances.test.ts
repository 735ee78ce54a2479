import { expect, test } from 'vitest';
import { configSchema } from '../../../config/schema.ts';
import { emptyWindow, noteUserMessage, observe } from '../../../detector/window.ts';
import { acrossEdits, attemptOf, edits, failed, fails, mcp, passes, reminders, suite, times } from '../story.ts';

const output = suite({ tax: 'expected 1 to be 2' });
const red = fails('npm test', output);
const asks = { call: { kind: 'other', tool: 'AskUserQuestion', input: {} }, result: { status: 'ok', output: '' } };
const noTool = fails('sleep 20; shopctl status', 'bash: shopctl: command not found', 127);

test.each(
  Object.entries({
    'another interpreter': ['python3.10', '.venv/bin/python'].map((python) => fails(`${python} -m pytest`, output)),
    "another launcher's option": [10, 12].map((minor) => fails(`uv run --python 3.${minor} pytest`, output)),
    'a longer time limit': [10, 300].map((limit) => fails(`timeout ${limit} make e2e`, '', 124)),
    "a retry after the user's answer": [red, asks, red],
    'following a log for a while': acrossEdits(...times(3, fails('timeout 5 tail -f app.log', 'GET / 200', 124))),
    'an old failure between commits': times(3, edits(), red, passes('git commit -am next')),
    'a baseline from git show': [...acrossEdits(red, red), passes('git show HEAD:src/cart.ts > src/cart.ts'), red],
    'a baseline from git revert': [...acrossEdits(red, red), passes('git revert -n HEAD'), red],
    'asking for packages': ['a', 'b', 'c'].map((name) => fails(`npm ls ${name}`, 'shop@1.0.0\n└── (empty)')),
    'asking for files': [1, 2, 3].map((id) => failed(mcp('hub__get_file', { id }), 'failed to get it: 404 Not Found')),
    'polling a job that runs': times(4, fails('./status 9', 'status: RUNNING')),
    'waiting for a dev server': [passes('npm run dev'), ...times(3, fails('./smoke', 'Connection refused'))],
    'waiting for an installer': [passes('./install.sh &'), ...times(4, noTool)],
  }),
)('%s gets no reminder', (_, steps) => {
  expect(reminders(steps)).toEqual([]);
});

test.each([
  ['a pause that can cure nothing', times(3, noTool), 'blind-repeat@2'],
  ['a name that reads like a state', times(2, fails('./report', 'column "pending" does not exist')), 'blind-repeat@1'],
  ['committing each fix before it is tried', times(3, edits(), passes('git commit -am fix'), red), 'stall@8'],
  ['ever longer limits', [10, 60, 300].map((limit) => fails(`timeout ${limit} make e2e`, '', 124)), 'timeouts@2'],
  [
    'one refused login under three tools',
    [
      fails('psql shop', 'psql: FATAL: password authentication failed for user "app"', 2),
      failed(mcp('db__query', {}), 'password authentication failed for user "app"'),
      fails('./report', 'OperationalError: password authentication failed'),
    ],
    'same-error@2',
  ],
  [
    "an MCP server's rejected edits",
    [1, 2, 3].map((n) => failed(mcp('files__edit_file', { path: 'a.ts', old: n }), `No exact match for:\nline ${n}`)),
    'rejected-edits@2',
  ],
])('%s is a loop', (_, steps, reminder) => {
  expect(reminders(steps)).toEqual([reminder]);
});

test('a failure seen once for each request of the user is no stall', () => {
  const settings = configSchema.parse({});
  let window = emptyWindow();
  for (const request of ['Add a footer', 'Rename the cart', 'Update the manual']) {
    window = observe(noteUserMessage(window, request), attemptOf(edits()), settings).window;
    const observed = observe(window, attemptOf(red), settings);
    expect(observed.loop).toBeUndefined();
    window = observed.window;
  }
});
