// lowdb documents made safe across processes.

export { type Document, openDocument } from './document.ts';
export { errorLogFile, logError, readErrorLog } from './error-log.ts';
export { stamper } from './file-stamp.ts';
export { openDigester, throwawayDigester } from './key.ts';
export { LockLostError, LockTimeoutError, type Renew, withLock } from './lock.ts';
export { makePrivateFolder, PRIVATE_FILE, PRIVATE_FOLDER, renamePatiently, writeAtomically } from './private-file.ts';
export { isRunning, pidSpace } from './process.ts';
export { listSessionFolders, sessionFolder } from './sessions.ts';
export { type Format, NewerFormatError, SET_ASIDE_SUFFIX } from './versioned-file.ts';
