import { basename, dirname, join } from 'node:path';
import { readTextFile, type Workspace } from '../../config/index.ts';
import { type Change, type FileKind, filesWritten, INDEX_FILES } from '../../gate/index.ts';
import { aliasOf, withoutPromotedBlock } from '../file/index.ts';
import type { Tracked } from './tracked.ts';

export interface Retirement {
  tracked: Tracked;
  reason: string;
}

/** Archives each one, and takes out what it was promoted to. Several edits of one file become one change. */
export function retirementChanges(workspace: Workspace, retirements: readonly Retirement[]): Change[] {
  const changes = new Map<string, Change>();
  const ours = new Set(filesWritten(workspace).map(({ file }) => file));
  const rewrite = (file: string, reason: string, revise: (text: string) => string | undefined): void => {
    const before = readTextFile(file);
    const current = changes.get(file)?.after ?? before;
    const after = current === undefined ? undefined : revise(current);
    if (before === undefined || after === undefined || after === current) return;
    changes.set(file, { action: 'EDIT', kind: kindOf(file), file, before, after, reason });
  };

  for (const { tracked, reason } of retirements) {
    const { name, kind, file, text, promotedTo } = tracked;
    changes.set(file, { action: 'DROP', kind, file, before: text, reason });
    if (!promotedTo) continue;
    const why = `Promoted from ${name}, which is being archived`;
    if (!ours.has(promotedTo) || !isNamedAfter(promotedTo, name)) {
      rewrite(promotedTo, why, (current) => withoutPromotedBlock(current, name));
      continue;
    }
    changes.set(promotedTo, {
      action: 'DROP',
      kind: kindOf(promotedTo),
      file: promotedTo,
      before: readTextFile(promotedTo) ?? '',
      reason: why,
    });
    for (const index of INDEX_FILES)
      rewrite(join(dirname(promotedTo), index), why, (current) => withoutLineFor(current, basename(promotedTo)));
  }
  return [...changes.values()];
}

/** A file that unloop made may have gathered other text since; one named after the lesson is its alone. */
function isNamedAfter(file: string, name: string): boolean {
  return [name, aliasOf(name)].includes(basename(kindOf(file) === 'skill' ? dirname(file) : file, '.md'));
}

function withoutLineFor(index: string, fileName: string): string {
  const mentions = [`(${fileName})`, `@${fileName}`, `@./${fileName}`];
  return index
    .split('\n')
    .filter((line) => !mentions.some((mention) => line.includes(mention)))
    .join('\n');
}

function kindOf(file: string): FileKind {
  return basename(file) === 'SKILL.md' ? 'skill' : 'instructions';
}
