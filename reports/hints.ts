import type { Workspace } from '../config/index.ts';
import { type Remedy, riskOfRemedy } from '../detector/index.ts';
import { standingOf } from '../gate/index.ts';
import { openMutes } from '../hooks/index.ts';
import { draftKey, type Hint, openHints, readExample } from '../lessons/capture/index.ts';
import { openDigester } from '../store/index.ts';

/** A hint's stored form is all digests, so its words are read from a transcript. Undefined when none is left. */
export async function remedyOfHint(workspace: Workspace, hint: Hint): Promise<Remedy | undefined> {
  return (await readExample(hint, openDigester(workspace.home)))?.remedy;
}

/** The hint that a hook would give with a failure that has this line. */
export async function hintFor(workspace: Workspace, line: string): Promise<Hint | undefined> {
  const { config, home, project } = workspace;
  if (!config.hints || config.capture === 'off') return undefined;
  for (const hint of openHints(workspace).read().hints) {
    if (!hint.lines.includes(openDigester(home)(line)) || openMutes(workspace).read().lessons.includes(hint.name))
      continue;
    if (hint.lines.some((one) => standingOf(workspace, draftKey(one)) === 'rejected')) continue;
    const remedy = await remedyOfHint(workspace, hint);
    if (remedy && !riskOfRemedy(remedy, project.root)) return hint;
  }
  return undefined;
}
