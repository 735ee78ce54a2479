// The pipeline from an agent's payload to its reply, its steps, and its transports.

export { type Activity, type KeptSession, openActivity, readSessions, readTotals } from './activity.ts';
export { answerAlone } from './alone.ts';
export { type AnswerAlone, runHookCommand } from './command.ts';
export { followProject } from './follow.ts';
export { loadIgnoreCheck } from './ignore.ts';
export { type Mutes, openMutes } from './mutes.ts';
export { replay } from './replay.ts';
export { runService } from './service/server.ts';
export { MODEL_MARK } from './step.ts';
export { catchUp } from './steps/capture/catch-up.ts';
export { CORRECTION_RULE } from './steps/corrections/notes.ts';
export { composeBrief } from './steps/recall/brief.ts';
export { reminderFor } from './steps/remind/notes.ts';
export { inboxFull, proposalReply, proposeForAgent } from './tools/propose.ts';
