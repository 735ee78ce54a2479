import { join } from 'node:path';
import { projectFolder } from '../../config/project.ts';
import { openWorkspace } from '../../config/workspace.ts';
import { sandbox } from './sandbox.ts';

/** A sandbox with the workspace of its project. */
export async function gateBox() {
  const box = sandbox();
  const workspace = await openWorkspace(box.host, box.project);
  const lessonFile = (name) => join(projectFolder(box.home, workspace.project), 'lessons', `${name}.md`);
  return { ...box, workspace, lessonFile, path: (name) => join(box.project, name) };
}

export const listOf = (changes, rest = {}) => ({
  title: 'A change',
  origin: 'user',
  key: JSON.stringify(changes),
  value: 1,
  changes,
  ...rest,
});

const because = { reason: 'It is needed' };
export const create = (file, after, kind = 'instructions') => ({ action: 'NEW', kind, file, after, ...because });
export const drop = (file, before, kind = 'instructions') => ({ action: 'DROP', kind, file, before, ...because });
export const change = (file, before, after, kind = 'instructions') => ({
  action: 'EDIT',
  kind,
  file,
  before,
  after,
  ...because,
});

export const lessonText = (name, fix = 'Run `bin/test` instead.', error = 'pytest: command not found') => `---
name: ${name}
description: pytest is not on the path here
when:
  errors: ["${error}"]
verified: 2026-06-01
---
## Fix
${fix}

## Evidence
That command exited 0.
`;
