import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Launch } from '../../agents/registration.ts';
import { ENTRY_FILE } from '../../config/runtime.ts';
import type { Workspace } from '../../config/workspace.ts';
import { addTo } from '../../hooks/setup/edit/shared-file.ts';
import { lastingNode } from '../../hooks/setup/node-path.ts';
import { allTargets, hooksPart, isFound } from '../../hooks/setup/parts.ts';
import { chooseTargets, type Wishes } from '../../hooks/setup/request.ts';
import { runtimeFor } from '../../hooks/setup/runtime.ts';
import { print, warn } from '../terminal.ts';

/** What each file would hold if it were new. A single file is printed bare, so that it can be piped. */
export async function printHookConfig(workspace: Workspace, wishes: Wishes): Promise<void> {
  const { host, home, project } = workspace;
  const installed = runtimeFor(home, wishes.source);
  const folder = existsSync(installed) ? installed : wishes.source;
  const launch: Launch = {
    node: await lastingNode(host),
    entry: join(folder, ENTRY_FILE),
    transport: wishes.transport ?? 'service',
  };
  const all = await allTargets();
  const hasChoice = wishes.agents.length > 0 || all.some((target) => isFound(host, target));
  const files = (hasChoice ? await chooseTargets(workspace, wishes) : all)
    .flatMap((target) => hooksPart(target, { host, project, scope: wishes.scope }, launch).placements)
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
