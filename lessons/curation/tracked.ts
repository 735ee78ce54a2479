import { existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { DAY, isInRepository, readTextFile, UserError, type Workspace } from '../../config/index.ts';
import { destinationOf, filesWritten } from '../../gate/index.ts';
import { lessonFolder, listLessons, type StoredLesson } from '../file/index.ts';
import { readUsage } from '../recall/index.ts';
import { readFileUsage, skillName } from './file-usage.ts';

/** A lesson with the note or skill that it was promoted to, or a skill that unloop wrote by itself. */
export interface Tracked {
  name: string;
  kind: 'lesson' | 'skill';
  file: string;
  text: string;
  lesson?: StoredLesson;
  promotedTo?: string;
  uses: number;
  idleDays: number;
  standing: 'active' | 'stale' | 'expired' | 'pinned' | 'hand-written';
}

type UsageRecord = Omit<Tracked, 'idleDays' | 'standing'> & {
  lastSignAt: number;
  exemption?: 'pinned' | 'hand-written';
};

export function listTracked(workspace: Workspace): Tracked[] {
  const written = filesWritten(workspace).filter(({ origin, file }) => origin !== 'user' && existsSync(file));
  const ours = new Set(written.map(({ file }) => file));
  const lessons = listLessons(workspace).lessons.map((lesson) => lessonUsage(workspace, lesson, ours));
  const skills = written
    .filter(({ kind, file }) => kind === 'skill' && isInReach(workspace, file))
    .filter(({ file }) => !lessons.some(({ promotedTo }) => promotedTo === file))
    .map(({ file }) => skillUsage(workspace, file));
  return [...lessons, ...skills].map((record) => aged(record, workspace));
}

function lessonUsage(workspace: Workspace, lesson: StoredLesson, ours: Set<string>): UsageRecord {
  const { name, file, text } = lesson;
  const usage = readUsage(workspace, lesson);
  const promotedTo = promotedFile(workspace, lesson);
  const ofNote = promotedTo ? readFileUsage(workspace, promotedTo) : { uses: 0, lastUsedAt: 0 };
  // Following a standing lesson cannot be observed, so giving it counts as a use. For other lessons it does not.
  const lastGivenAt = lesson.when === 'always' ? usage.lastRecalledAt : undefined;
  // A teammate's lesson may be in daily use on machines that this one cannot see.
  const isOurs = lesson.origin !== undefined && (lesson.home !== 'team' || ours.has(file));
  return {
    name,
    kind: 'lesson',
    file,
    text,
    lesson,
    promotedTo,
    uses: usage.uses + ofNote.uses,
    lastSignAt: Math.max(usage.lastUsedAt ?? 0, usage.lastEpisodeAt ?? 0, lastGivenAt ?? 0, ofNote.lastUsedAt),
    exemption: lesson.pinned ? 'pinned' : isOurs ? undefined : 'hand-written',
  };
}

function skillUsage(workspace: Workspace, file: string): UsageRecord {
  const text = readTextFile(file) ?? '';
  const { uses, lastUsedAt } = readFileUsage(workspace, file);
  const exemption = /^pinned: true$/m.test(text) ? 'pinned' : undefined;
  return { name: skillName(file), kind: 'skill', file, text, uses, lastSignAt: lastUsedAt, exemption };
}

function aged({ lastSignAt, exemption, ...tracked }: UsageRecord, { now, config: { curation } }: Workspace): Tracked {
  // Writing, editing or restoring a file starts its clock anew.
  const idleDays = Math.max(0, Math.floor((now - Math.max(lastSignAt, statSync(tracked.file).mtimeMs)) / DAY));
  const age = tracked.uses >= curation.provenUses ? idleDays / 2 : idleDays;
  const standing = age >= curation.archiveDays ? 'expired' : age >= curation.staleDays ? 'stale' : 'active';
  return { ...tracked, idleDays, standing: exemption ?? standing };
}

export function promotedFile(
  workspace: Workspace,
  lesson: Pick<StoredLesson, 'file' | 'promoted'>,
): string | undefined {
  const { root } = workspace.project;
  const note = lesson.promoted && resolve(root, lesson.promoted);
  if (!note || !existsSync(note)) return undefined;
  // A repository's lesson must not point curation at the user's own files.
  const isTeams = dirname(lesson.file) === lessonFolder(workspace, 'team');
  return (isTeams ? isInRepository(root, note) : isInReach(workspace, note)) ? note : undefined;
}

/** Another project's files are curated from that project. */
function isInReach(workspace: Workspace, file: string): boolean {
  try {
    destinationOf(file, workspace.project, workspace);
    return true;
  } catch (error) {
    if (error instanceof UserError) return false;
    throw error;
  }
}
