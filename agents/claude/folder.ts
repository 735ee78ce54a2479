import { join, resolve } from 'node:path';
import type { Host } from '../../config/index.ts';

export function claudeFolder(host: Host): string {
  return resolve(host.env.CLAUDE_CONFIG_DIR || join(host.userHome, '.claude'));
}
