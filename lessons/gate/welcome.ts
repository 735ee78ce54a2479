import { basename, dirname } from 'node:path';
import { findProject } from '../../config/project.ts';
import type { Workspace } from '../../config/workspace.ts';
import { lessonFolder } from '../homes.ts';
import { contentHash, LESSON_HOMES } from '../lesson.ts';
import { trustedHashes, trustLessons } from '../trust.ts';
import { seedSessions } from '../usage.ts';
import type { Change } from './change-list.ts';
import type { Proposal } from './inbox.ts';

/**
 * What approval means for a lesson beyond its file. Both are harmless without the file, so they come before it is
 * written, and no crash can leave an approved lesson without them.
 */
export function welcomeLessons(
  { home }: Workspace,
  { root, sessions }: Pick<Proposal, 'root' | 'sessions'>,
  changes: readonly Change[],
): void {
  const place = { home, project: findProject(root) };
  for (const { kind, file, before, after } of changes) {
    const which = LESSON_HOMES.findLast((candidate) => lessonFolder(place, candidate) === dirname(file));
    if (kind !== 'lesson' || !which || after === undefined) continue;
    if (sessions && before === undefined) seedSessions(place, { home: which, name: basename(file, '.md') }, sessions);
    // The user has seen all of a new lesson, but of an edited one only the diff.
    if (which === 'team' && (before === undefined || trustedHashes(place).has(contentHash(before)))) {
      trustLessons(place, [after]);
    }
  }
}
