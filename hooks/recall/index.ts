// One module for the step to load, which it does only when a lesson may have a part in the event.
export { openingNotes } from './brief.ts';
export { offerLessons, refuseRetry } from './offer.ts';
export { trackOutcomes } from './outcome.ts';
