import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openSessionNeeds } from '../../../hooks/steps/promotion/state.ts';
import { openPrompts } from '../../../lessons/corrections/repeats.ts';
import { openOffers } from '../../../lessons/publishing/promotion-offers.ts';
import { openPromotionState } from '../../../lessons/publishing/promotion-state.ts';
import { openJobs } from '../../../reviewer/distil/jobs.ts';
import { gateBox } from '../../support/gate.ts';
import { repository } from '../../support/sandbox.ts';

const FORMATS = {
  'learn.json': ({ home }) => openSessionNeeds(home),
  'prompts.json': openPrompts,
  'promotion.json': openPromotionState,
  'promotion-offers.json': (workspace) => openOffers(workspace, { home: 'project' }),
  'distil.json': openJobs,
};

test.for(Object.entries(FORMATS))('version 1 of %s opens whole', async ([name, open]) => {
  const box = await gateBox();
  const text = readFileSync(join(repository, 'test/fixtures/formats/v1', name), 'utf8');
  const document = open(box.workspace);
  box.write(document.file, text);
  expect(document.read()).toEqual(JSON.parse(text).data);
});
