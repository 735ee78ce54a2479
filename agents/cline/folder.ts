import { join, resolve } from 'node:path';
import type { Host } from '../../config/index.ts';

export function clineFolder(host: Host): string {
  return resolve(host.env.CLINE_DIR || join(host.userHome, '.cline'));
}

export function dataFolder(host: Host): string {
  return resolve(host.env.CLINE_DATA_DIR || join(clineFolder(host), 'data'));
}

export function sessionsFolder(host: Host): string {
  return resolve(host.env.CLINE_SESSION_DATA_DIR || join(dataFolder(host), 'sessions'));
}
