export { claude } from './claude.ts';
export { codex, codexDirect } from './codex.ts';
export { BIN_FOLDER, type Driver, type Place } from './driver.ts';
export { startModel } from './model.ts';
export * from './script.ts';
export * from './session.ts';
