import { openWorkspace } from '../../config/workspace.ts';
import { lessonFile } from '../../lessons/file/homes.ts';

export const JEST_ERROR = 'SyntaxError: Cannot use import statement outside a module';

export const lessonText = ({
  name = 'jest-needs-babel-env',
  when = '\n  commands: ["*jest*"]\n  errors: ["Cannot use import statement outside a module"]',
  keys = '',
  fix = 'Run `BABEL_ENV=test npx jest FILE`.',
  more = '',
} = {}) => `---
name: ${name}
description: Jest cannot parse imports here unless BABEL_ENV is set
when:${when.startsWith('\n') ? '' : ' '}${when}
verified: 2026-06-01
${keys}---
## Fix
${fix}

## Evidence
That command exited 0 after the plain one had failed.
${more}`;

export const workspaceOf = (box) => openWorkspace(box.host, box.project);

/** Saves a lesson as a person would, straight into its folder. */
export async function saveLesson(box, parts = {}, home = 'project') {
  return box.write(lessonFile(await workspaceOf(box), home, parts.name ?? 'jest-needs-babel-env'), lessonText(parts));
}
