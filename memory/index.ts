// Audits and compacts Claude Code's memory index.

export { type Audit, type AuditFinding, auditMemory } from './audit.ts';
export { compactionList } from './change-list.ts';
export { faultOfEdit, type IndexFault } from './edit-check.ts';
export {
  ARCHIVE_FILE,
  countLoadedLines,
  INDEX_FILE,
  linesOf,
  linksIn,
  MAX_LINE_BYTES,
  parseIndex,
  readIndex,
} from './index-file.ts';
export { entryLine } from './short-line.ts';
export { readTopics } from './topics.ts';
export { splitVisible, visibleText } from './visible.ts';
