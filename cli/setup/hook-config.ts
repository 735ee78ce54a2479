import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ENTRY_FILE } from '../../config/runtime.ts';
import type { Workspace } from '../../config/workspace.ts';
import { addTo } from '../../hooks/setup/edit/shared-file.ts';
import { lastingNode } from '../../hooks/setup/node-path.ts';
import { allTargets, hooksPart, isFound } from '../../hooks/setup/parts.ts';
import { chooseTargets, type Wishes } from '../../hooks/setup/request.ts';
import { runtimeFor } from '../../hooks/setup/runtime.ts';
import { chooseTransports } from '../../hooks/setup/transport.ts';
import { print, warn } from '../terminal.ts';

/** What each file would hold if it were new. A single file is printed bare, so that it can be piped. */
export async function printHookConfig(workspace: Workspace, wishes: Wishes): Promise<void> {
  const { host, home, project } = workspace;
  const installed = runtimeFor(home, wishes.source);
  const folder = existsSync(installed) ? installed : wishes.source;
  const start = { node: await lastingNode(host), entry: join(folder, ENTRY_FILE) };
  const site = { host, project, scope: wishes.scope };
  const all = await allTargets();
  const hasChoice = wishes.agents.length > 0 || all.some((target) => isFound(host, target));
  const targets = hasChoice ? await chooseTargets(workspace, wishes) : all;
  const { chosen, notes } = await chooseTransports(targets, site, wishes);
  for (const note of notes) warn(note);
  const files = chosen
    .flatMap(({ target, transport }) => hooksPart(target, site, { ...start, transport }).placements)
    .map((placement) => ({
      file: placement.file,
      text: (placement.kind === 'file' ? placement.content : addTo('', placement, '')).trimEnd(),
    }))
    .filter(({ text }) => text !== '');
  for (const { file, text } of files) {
    if (files.length === 1) warn(`for ${file}`);
    print(files.length === 1 ? text : `# ${file}\n${text}\n`);
  }
  if (folder !== installed) warn(`these settings run ${folder}, so that folder must stay where it is`);
}
