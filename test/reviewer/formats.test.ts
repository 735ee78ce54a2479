import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openCallLog } from '../../reviewer/call-log.ts';
import { openConventions } from '../../reviewer/conventions/due.ts';
import { openReviews } from '../../reviewer/reviews.ts';
import { reviewed } from '../support/reviewer.ts';
import { repository } from '../support/sandbox.ts';

test.for([
  ['reviewer.json', ({ home }) => openCallLog(home)],
  ['reviews.json', openReviews],
  ['conventions.json', openConventions],
])('version 1 of %s opens whole', async ([name, open]) => {
  const box = reviewed();
  const text = readFileSync(join(repository, 'test/fixtures/formats/v1', name), 'utf8');
  const document = open(await box.workspace());
  box.write(document.file, text);
  expect(document.read()).toEqual(JSON.parse(text).data);
});
