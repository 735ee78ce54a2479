// Scan, reflect and status.

export { type Tested, type TestResult, testLessons } from './backtest/run.ts';
export { findCoverage } from './coverage.ts';
export { htmlReport, isReport } from './html/page.ts';
export { JsonReport } from './json.ts';
export { lessonRecords } from './lesson-records.ts';
export { renderAudit } from './memory-audit.ts';
export { draftsFromScan, type Proposals, proposeLessons } from './propose.ts';
export { reflect } from './reflect/digest.ts';
export { renderDigest } from './reflect/render.ts';
export { occurrencesOf, usualFix } from './scan/failures.ts';
export { type Scan, type ScanOptions, scan } from './scan/run.ts';
export { parseSince } from './since.ts';
export { readStatus } from './status/read.ts';
export { renderStatus } from './status/render.ts';
export { progressBar, terminalReport } from './terminal.ts';
export { projectName } from './wording.ts';
