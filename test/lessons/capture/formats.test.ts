import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openEvidence } from '../../../lessons/capture/evidence.ts';
import { openHints } from '../../../lessons/capture/hints.ts';
import { openUnread } from '../../../lessons/capture/unread.ts';
import { gateBox } from '../../support/gate.ts';
import { repository } from '../../support/sandbox.ts';

test.each([
  ['evidence.json', openEvidence],
  ['hints.json', openHints],
  ['unread.json', openUnread],
])('%s opens whole', async (name, open) => {
  const box = await gateBox();
  const stored = readFileSync(join(repository, 'test/fixtures/formats/v1', name), 'utf8');
  box.write(open(box.workspace).file, stored);
  expect(open(box.workspace).read()).toEqual(JSON.parse(stored).data);
});
