// The installer and the doctor.

export { applyRequest } from './apply.ts';
export { saveBytecode } from './bytecode.ts';
export type { AgentDiagnosis } from './check/agents.ts';
export { examine } from './check/doctor.ts';
export { findRegistered, registrationProblems } from './check/registration.ts';
export { settingsDiff } from './diff.ts';
export { addTo } from './edit/shared-file.ts';
export { installedLauncher, isOnPath } from './launcher.ts';
export { LOCALES, type Locale } from './locales/phrases.ts';
export { lastingNode } from './node-path.ts';
export { allTargets, hooksPart, isFound, type Target } from './parts.ts';
export { type InstallPlan, type InstallRequest, makePlan } from './plan.ts';
export { backupFolder, openRecord } from './record.ts';
export { chooseTargets, type InstallChoices, installRequest, PLAIN_FOLDER, uninstallRequest } from './request.ts';
export { runtimeFor } from './runtime.ts';
export { selfTest } from './self-test.ts';
export { chooseTransports } from './transport.ts';
export { hasUserSetting, setUserConfig, unsetUserConfig } from './user-config.ts';
