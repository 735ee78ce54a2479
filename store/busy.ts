import { errorCode } from '../config/index.ts';
import { pause } from './pause.ts';

const TRIES = 10;
const PAUSE_MS = 20;

/** Windows refuses a file that a reader or a virus scanner has open, and the name of one that is being deleted. */
export function isBusy(error: unknown, platform = process.platform): boolean {
  return platform === 'win32' && ['EPERM', 'EACCES', 'EBUSY'].includes(errorCode(error) ?? '');
}

/** A real lack of permission has the same codes, so the wait is short. */
export function retryWhileBusy<T>(work: () => T, platform = process.platform): T {
  for (let tries = 1; ; tries++) {
    try {
      return work();
    } catch (error) {
      if (!isBusy(error, platform) || tries === TRIES) throw error;
      pause(PAUSE_MS);
    }
  }
}
