// One folder an agent: payloads in, replies out, registration and transcripts.

export type { Agent, Answer, HookContext, HookEvent, ReportedJobEnd } from './agent.ts';
export { claudeFolder } from './claude/folder.ts';
export { autoMemoryFolder, isAutoMemoryOn } from './claude/memory.ts';
export { loadedMemoryFolder, movedMemory } from './claude/moved-memory.ts';
export { codexFolder } from './codex/folder.ts';
export { posixWord, serviceArguments } from './hook-command.ts';
export { AGENTS, findAgent, senderOf } from './list.ts';
export { playOpenCode } from './opencode/stand-in.ts';
export { textField } from './payload.ts';
export {
  type Diagnosis,
  type HookLists,
  type InstallSite,
  type Launch,
  OWN_MARK,
  type OwnFile,
  type Placement,
  type Probe,
  type Registration,
  SCOPES,
  type Scope,
  type ServerEntry,
  TRANSPORTS,
  type Transport,
} from './registration.ts';
export { HOOK_TOOL, OFFER_SESSIONS, READ_SESSION, SERVICE_NAME } from './service-names.ts';
export { readSettings } from './sites.ts';
export type { CallEntry, TranscriptEntry } from './transcript.ts';
export { hurryExports, preferExportsFrom, relaxExports } from './transcripts/exports.ts';
export {
  faultOfPath,
  findNewestTranscript,
  listExports,
  listFiles,
  subagentFiles,
  transcriptFolders,
} from './transcripts/find.ts';
export { readLines } from './transcripts/lines.ts';
export { absoluteLocation, hasTranscript, isExported } from './transcripts/location.ts';
export { nothingSkipped, openTranscript, type Skipped } from './transcripts/read.ts';
export { callKey, Seen, shortHash } from './transcripts/seen.ts';
