// Settings, paths, project identity, and the machine that unloop runs on.

export { defaultConfig } from './defaults.ts';
export { type Digest, type Digester, digestSchema } from './digest.ts';
export { DAY, HOUR, MINUTE, SECOND } from './durations.ts';
export { errorCode, errorMessage, UsageError, UserError } from './errors.ts';
export { currentHost, expandHome, type Host, isDisabled, unloopHome } from './host.ts';
export { describeIssues } from './issues.ts';
export { COMMON_SETTINGS, checkSetting, listSettings, type SettingSchema, settingIn } from './keys.ts';
export { parseLenientJson } from './lenient-json.ts';
export { addedConfigFile, userConfigFile, userConfigFiles } from './load.ts';
export { followLinks, isInRepository, isInside, missingPaths, unlessUnreadable } from './paths.ts';
export { findLastingPrograms, findPrograms, isProgram, pathFolders } from './programs.ts';
export {
  checkoutFile,
  findProject,
  isSameClone,
  PROJECT_ID,
  type Project,
  projectFolder,
  repositoryPath,
} from './project.ts';
export { bytecodeFile, ENTRY_FILE, runtimeFolder, SAVE_BYTECODE, VERSION } from './runtime.ts';
export type { Config } from './schema.ts';
export { type DetectorSettings, detectionSettings } from './settings/detection.ts';
export { promotionSettings } from './settings/promotion.ts';
export { type ReviewerSettings, reviewerSettings } from './settings/reviewer.ts';
export {
  CLAUDE_CLOUD_VARIABLES,
  CLAUDE_VARIABLES,
  CODEX_VARIABLES,
  SIGN_IN_VARIABLES,
  SYSTEM_VARIABLES,
} from './sign-in-variables.ts';
export { readTextFile } from './text-file.ts';
export { openWorkspace, type Workspace } from './workspace.ts';
