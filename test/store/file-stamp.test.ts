import { appendFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { stamper } from '../../store/file-stamp.ts';
import { sandbox } from '../support/sandbox.ts';

test("a stamp follows a file's content, through a link only if asked, and a missing file has none", async () => {
  const box = sandbox();
  const [file, link] = [box.write('größe.md', 'one'), join(box.project, 'link.md')];
  symlinkSync(file, link);
  const stamps = async () => {
    await setTimeout(30);
    return [stamper('stat')(file), stamper('stat')(link), stamper('lstat')(link)];
  };
  const before = await stamps();
  appendFileSync(file, 'two');
  const after = await stamps();
  expect([...before, ...after]).not.toContain(0);
  expect(after.map((stamp, at) => stamp === before[at])).toEqual([false, false, true]);
  expect([join(box.project, 'none'), join(file, 'below')].map(stamper('stat'))).toEqual([0, 0]);
});
