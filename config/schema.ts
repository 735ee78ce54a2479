import * as z from 'zod/mini';
import { captureSettings } from './settings/capture.ts';
import { curationSettings } from './settings/curation.ts';
import { detectionSettings } from './settings/detection.ts';
import { escalationSettings } from './settings/escalation.ts';
import { ignoreSettings } from './settings/ignore.ts';
import { promotionSettings } from './settings/promotion.ts';
import { recallSettings } from './settings/recall.ts';
import { reviewerSettings } from './settings/reviewer.ts';

/** All that a repository may set: nothing here can start a program or loosen the gate. */
export const repositorySettings = {
  $schema: z.optional(z.string()),
  ...detectionSettings,
  ...ignoreSettings,
};

export const configSchema = z.strictObject({
  ...repositorySettings,
  ...escalationSettings,
  ...recallSettings,
  ...captureSettings,
  ...reviewerSettings,
  ...promotionSettings,
  ...curationSettings,
});

export type Config = z.output<typeof configSchema>;
