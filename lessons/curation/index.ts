// Ages, merges, archives and restores lessons.

export { archiveList, findRestorable, findTracked, listRestorable, pinList, restore } from './by-hand.ts';
export type { Mention } from './file-usage.ts';
export { claimCurationTurn } from './offer-clock.ts';
export { planCuration } from './plan.ts';
export { retirementChanges } from './retire.ts';
export { listTracked } from './tracked.ts';
