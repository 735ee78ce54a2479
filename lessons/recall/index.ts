// Finds the lessons that fit a failure or a query, and counts how they fare.

export {
  type Catalog,
  type CatalogEntry,
  loadEntry,
  openCatalog,
  openWholeCatalog,
  type RecallableLesson,
} from './catalog.ts';
export { type CallOrCommand, fixKeywords, wordsOfCall } from './fix-keywords.ts';
export { type Guard, listedGuards, openGuardCounts, relistGuards } from './guards.ts';
export { type FailedCall, failureOf, guardsCommand, matchLessons, says } from './match.ts';
export { searchLessons, similarity } from './search.ts';
export { matchUntrusted } from './untrusted.ts';
export {
  addEpisode,
  clearDoubt,
  isDoubtful,
  readUsage,
  recordRecall,
  recordUse,
  seedSessions,
  sessionsNeeded,
  timesAnswered,
} from './usage.ts';
