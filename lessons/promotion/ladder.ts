import { join } from 'node:path';
import * as z from 'zod/mini';
import { projectFolder } from '../../config/project.ts';
import type { Workspace } from '../../config/workspace.ts';
import { type Document, type Format, openDocument } from '../../store/document.ts';
import type { Place } from '../homes.ts';
import type { LessonRef } from '../lesson.ts';
import { readUsage, sessionsNeeded } from '../usage.ts';

const MAX_MENTIONED = 500;
const MAX_UNTOLD = 3;

const newsSchema = z.object({ name: z.string(), episodes: z.number(), rung: z.enum(['recurring', 'proposed']) });
const schema = z.object({
  /** The keys of the lessons that have had their one line. */
  mentioned: z.array(z.string()),
  /** What waits for a session whose line of housekeeping is still free. */
  untold: z.array(newsSchema),
});
type Ladder = z.infer<typeof schema>;
export type LadderNews = z.infer<typeof newsSchema>;
const format: Format<Ladder> = { version: 1, schema, empty: () => ({ mentioned: [], untold: [] }) };

export function promotionKey({ home, name }: LessonRef): string {
  return `promote ${home} ${name}`;
}

/** The sessions that met a failure before its lesson was drafted are episodes too. */
export function countEpisodes(workspace: Workspace, lesson: LessonRef): number {
  const usage = readUsage(workspace, lesson);
  return Math.max(usage.episodes, sessionsNeeded(workspace, usage));
}

/** Keeps news for the user. That a lesson recurs is news only once. */
export function addNews(place: Place, lesson: LessonRef, news: Omit<LadderNews, 'name'>): void {
  const key = promotionKey(lesson);
  openLadder(place).update((ladder) => {
    if (news.rung === 'recurring' && ladder.mentioned.includes(key)) return;
    ladder.mentioned = [...new Set([...ladder.mentioned, key])].slice(-MAX_MENTIONED);
    const others = ladder.untold.filter(({ name }) => name !== lesson.name);
    ladder.untold = [...others, { name: lesson.name, ...news }].slice(-MAX_UNTOLD);
  });
}

export function takeNews(place: Place): LadderNews[] {
  const ladder = openLadder(place);
  return ladder.read().untold.length > 0 ? ladder.update(({ untold }) => untold.splice(0)) : [];
}

export function openLadder({ home, project }: Place): Document<Ladder> {
  return openDocument(format, join(projectFolder(home, project), 'promotion.json'));
}
