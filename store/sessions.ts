import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Digester } from '../config/index.ts';

/**
 * Each session and subagent has a folder, with one small document for each feature that needs it.
 * The name is a digest, so an id that looks like a path goes nowhere.
 */
export function sessionFolder(home: string, digest: Digester, session: string, subagent?: string): string {
  const name = Buffer.from(digest(JSON.stringify([session, subagent ?? ''])), 'base64url').toString('hex');
  return join(home, 'sessions', name);
}

export function listSessionFolders(home: string): string[] {
  const parent = join(home, 'sessions');
  if (!existsSync(parent)) return [];
  return readdirSync(parent, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => join(parent, entry.name));
}
