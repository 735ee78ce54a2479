import { expect, test } from 'vitest';
import { describeFailure } from '../../reports/scan/excerpt.ts';

test.for([
  ["Error: Cannot find module '/home/ann/shop/dist/app.js'", "Error: Cannot find module '…/dist/app.js'"],
  [
    "python: can't open file '/srv/my shop/manage.py': [Errno 2] No such file or directory",
    "python: can't open file '…/manage.py': [Errno 2] No such file or directory",
  ],
  [
    "Error: ENOENT: no such file or directory, open '/srv/shop/.env'",
    "Error: ENOENT: no such file or directory, open '…/.env'",
  ],
  ["Error: Cannot find module 'left-pad'", "Cannot find module 'left-pad'"],
  ["Error: Can't resolve 'left-pad' in '/srv/shop'", "Can't resolve 'left-pad'"],
])('a title has no stray quote: %s', ([output, title]) => {
  const call = { id: '1', tool: 'Bash', cwd: '/srv/shop', kind: 'shell', command: 'make check' };
  expect(describeFailure({ call, result: { status: 'failed', exitCode: 1, output } })).toBe(title);
});
