import * as z from 'zod/mini';
import { section, setting, wholeNumber } from './setting.ts';

export const curationSettings = {
  curation: section({
    staleDays: setting(wholeNumber(1), 30, 'Days without use after which a lesson is stale.'),
    archiveDays: setting(wholeNumber(1), 90, 'Days without use after which archiving it is proposed.'),
    provenUses: setting(wholeNumber(1), 3, 'Uses after which a lesson ages at half the pace.'),
    offerEveryDays: setting(wholeNumber(1), 7, 'Days between two offers to curate.'),
    mergeSimilarity: setting(
      z.number().check(z.gte(0), z.lte(1)),
      0.5,
      'Share of words that two lessons with one fix must have in common to be merged.',
    ),
  }),
};
