import { join, resolve } from 'node:path';
import type { Host } from '../../config/index.ts';

export function codexFolder(host: Host): string {
  return resolve(host.env.CODEX_HOME || join(host.userHome, '.codex'));
}
