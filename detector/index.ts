// Pure: reads shell lines, judges outcomes, fingerprints failures, and finds loops and recoveries.

export { advance, type DetectorEvent, type History, historyFields, type Observed } from './advance.ts';
export { type Attempt, type Ending, toAttempt } from './attempt.ts';
export type { Call, FileEdit, FinishedCall, Result } from './call.ts';
export { matchesCommand } from './command-glob.ts';
export { type Cause, isGeneral, readCauses, WEIGHTS } from './failure/causes.ts';
export { mayComplain, mayHideFailure } from './failure/hidden-exit.ts';
export { readFailure } from './failure/read.ts';
export { judge } from './failure/verdict.ts';
export { ERROR_WORDS } from './failure/wordings.ts';
export type { Risk } from './harmless/dangers.ts';
export { dangerInQuotes, riskOfWritten } from './harmless/prose.ts';
export { inBackground, type JobEnd, pastTimeLimit, resultOfJob } from './jobs.ts';
export { type Fitting, fitRemedy } from './recovery/apply.ts';
export { describeAhead, describeRemedy, readRemedy, summaryOf } from './recovery/describe.ts';
export type { Recovery } from './recovery/ending.ts';
export { type Meeting, Meetings, meetingsIn } from './recovery/meetings.ts';
export { type Adjustment, changeKey, type Remedy } from './recovery/remedy.ts';
export { riskOfRemedy } from './recovery/risk.ts';
export { outcomeOf, readRun } from './recovery/run.ts';
export { suspectsOf } from './recovery/suspects.ts';
export {
  findObstacles,
  type Obstacle,
  sessionsOf,
  sightingSchema,
  toSighting,
  type Verdict,
} from './recovery/votes.ts';
export { wayPast } from './recovery/way-past.ts';
export { hasPassed } from './rules/history.ts';
export { RULE_NAMES } from './rules/index.ts';
export type { ShellCommand } from './shell/commands.ts';
export { isCheck, verbOf } from './shell/effect.ts';
export { readShellLine } from './shell/line.ts';
export { WITH_VERBS } from './shell/programs.ts';
export { signCall } from './sign-call.ts';
export { isSameAction, type Signature, signatureFields } from './signature.ts';
export {
  emptyWindow,
  findUnchangedFailure,
  type Loop,
  remindedRule,
  type Window,
  windowSchema,
  withdraw,
} from './window.ts';
