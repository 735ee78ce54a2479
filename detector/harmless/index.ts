export type { Risk } from './dangers.ts';
export { dangerInQuotes, riskOfWritten, type WrittenFix } from './prose.ts';
export { type Fix, riskOf } from './risk.ts';
