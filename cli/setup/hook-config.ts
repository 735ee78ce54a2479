import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ENTRY_FILE, type Workspace } from '../../config/index.ts';
import {
  addTo,
  allTargets,
  chooseTargets,
  chooseTransports,
  hooksPart,
  type InstallChoices,
  isFound,
  lastingNode,
  runtimeFor,
} from '../../setup/index.ts';
import { print, warn } from '../terminal.ts';

/** What each file would hold if it were new. A single file is printed bare, so that it can be piped. */
export async function printHookConfig(workspace: Workspace, choices: InstallChoices): Promise<void> {
  const { host, home, project } = workspace;
  const installed = runtimeFor(home, choices.source);
  const folder = existsSync(installed) ? installed : choices.source;
  const start = { node: await lastingNode(host), entry: join(folder, ENTRY_FILE) };
  const site = { host, project, scope: choices.scope };
  const all = await allTargets();
  const hasChoice = choices.agents.length > 0 || all.some((target) => isFound(host, target));
  const targets = hasChoice ? await chooseTargets(workspace, choices) : all;
  // Where hooks do not need the service, its entry is printed only on request, so that they stay a single file.
  const { chosen, notes } = await chooseTransports(targets, site, choices, ({ agent }) =>
    agent.hasService ? undefined : 'command',
  );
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
