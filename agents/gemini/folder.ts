import { join, resolve } from 'node:path';
import type { Host } from '../../config/index.ts';

export function geminiHome(host: Host): string {
  return resolve(host.env.GEMINI_CLI_HOME || host.userHome);
}

export function geminiFolder(host: Host): string {
  return join(geminiHome(host), '.gemini');
}
