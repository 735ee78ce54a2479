// Puts text into the files that agents read by themselves: routing and promotion.

export { callingSession, type Routing, routingFor } from './caller.ts';
export { ChangeSet } from './change-set.ts';
export { sectionedFiles } from './convention.ts';
export { sectionsOf, splitFrontMatter } from './markdown.ts';
export { descriptionIn, memoryNotes, type NoteFolder, repositoryNotes } from './notes.ts';
export { findLeakedPath } from './personal.ts';
export type { Promoted } from './promote.ts';
export { addNews, countEpisodes, type PromotionNews, promotionKey, takeNews } from './promotion-state.ts';
export type { Reader } from './reach.ts';
export { findInstructions, readInRepository } from './repository.ts';
export { addRequest, listOf, routeRequest } from './route.ts';
export { listSkills } from './skills.ts';
