import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { autoMemoryFolder } from '../../agents/claude/memory.ts';
import { openWorkspace } from '../../config/workspace.ts';
import { findProposal, waitingProposals } from '../../gate/inbox.ts';
import { approve } from '../../gate/propose.ts';
import { proposeForAgent } from '../../hooks/tools/propose.ts';
import { gateBox } from './gate.ts';
import { filesUnder } from './sandbox.ts';

/** A project with these files, and an agent's way to propose changes to it. */
export async function learningBox(files = {}, agent = 'claude', config = {}) {
  const box = await gateBox();
  for (const [path, text] of Object.entries(files)) box.write(path, text);
  box.configure(config);
  const context = { ...(await openWorkspace(box.host, box.project)), session: { id: 'session-1', agent } };
  const ask = (request) => proposeForAgent(context, { reason: 'It came up twice', ...request });
  const changesOf = (id) =>
    findProposal(box.workspace, id).changes.map(({ action, file }) => `${action} ${relative(box.project, file)}`);
  return {
    ...box,
    ask,
    changesOf,
    memory: (name) => join(autoMemoryFolder(box.host, box.workspace.project), name),
    user: (path) => join(box.userHome, path),
    has: (path) => existsSync(join(box.project, path)),
    pending: () => waitingProposals(box.workspace),
    /** Proposes and approves. Returns what changed. */
    keep(request) {
      const { id } = ask(request);
      const changes = changesOf(id);
      approve(box.workspace, id);
      return changes;
    },
    /** Every file but unloop's own state, with its text. */
    snapshot: () =>
      filesUnder(box.root)
        .filter((file) => !file.startsWith(box.home) || file.endsWith('.md'))
        .map((file) => [file, box.read(file)]),
  };
}

export const skillText = (name, description, body = 'Follow the checklist.') =>
  `---\nname: ${name}\ndescription: ${description}\n---\n\n${body}\n`;

export const standingText = (name, description, fix) =>
  `---\nname: ${name}\ndescription: ${description}\nwhen: always\norigin: agent\n---\n## Fix\n${fix}\n\n## Evidence\nThe user said so.\n`;
