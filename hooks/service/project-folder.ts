import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { followLinks, isInside, runtimeFolder, SECOND, UserError } from '../../config/index.ts';

const ROOTS_LIMIT_MS = 2 * SECOND;

/** Where the model is working, when no hook has told. A CLI starts its servers there, but an editor may not. */
export async function findProjectFolder(server: Server, startedIn: string): Promise<string> {
  const roots = await rootsOf(server).catch(() => []);
  const folder = roots.some((root) => isInside(startedIn, root)) ? startedIn : (roots[0] ?? startedIn);
  // Codex starts a plugin's service in the plugin's own folder, where nothing may be written.
  if (folder === runtimeFolder()) {
    throw new UserError('unloop cannot tell which project this is until its hooks run. Ask the user to trust them.');
  }
  if (folder === dirname(folder)) {
    throw new UserError('unloop cannot tell which project this is. Run its `unloop` command in the project instead.');
  }
  return folder;
}

/** The folders that the client has open. */
async function rootsOf(server: Server): Promise<string[]> {
  if (!server.getClientCapabilities()?.roots) return [];
  const { roots } = await server.listRoots(undefined, { timeout: ROOTS_LIMIT_MS });
  return roots.map(({ uri }) => followLinks(fileURLToPath(uri)));
}
