import { join } from 'node:path';
import * as z from 'zod/mini';
import { projectFolder, type Workspace } from '../../config/index.ts';
import { type Document, type Format, openDocument } from '../../store/index.ts';
import type { LessonRef, Place } from '../file/index.ts';
import { readUsage, sessionsNeeded } from '../recall/index.ts';

const MAX_MENTIONED = 500;
const MAX_UNTOLD = 3;

const newsSchema = z.object({ name: z.string(), episodes: z.number(), rung: z.enum(['recurring', 'proposed']) });
const schema = z.object({
  /** The keys of the lessons that the user has been told keep recurring. */
  mentioned: z.array(z.string()),
  /** News that waits for a session that has not yet had its one line of housekeeping. */
  untold: z.array(newsSchema),
});
type PromotionState = z.infer<typeof schema>;
export type PromotionNews = z.infer<typeof newsSchema>;
const format: Format<PromotionState> = { version: 1, schema, empty: () => ({ mentioned: [], untold: [] }) };

export function promotionKey({ home, name }: LessonRef): string {
  return `promote ${home} ${name}`;
}

/** The sessions that met a failure before its lesson was drafted are episodes too. */
export function countEpisodes(workspace: Workspace, lesson: LessonRef): number {
  const usage = readUsage(workspace, lesson);
  return Math.max(usage.episodes, sessionsNeeded(workspace, usage));
}

/** Keeps news for the user. That a lesson recurs is news only once. */
export function addNews(place: Place, lesson: LessonRef, news: Omit<PromotionNews, 'name'>): void {
  const key = promotionKey(lesson);
  openPromotionState(place).update((state) => {
    if (news.rung === 'recurring' && state.mentioned.includes(key)) return;
    state.mentioned = [...new Set([...state.mentioned, key])].slice(-MAX_MENTIONED);
    const others = state.untold.filter(({ name }) => name !== lesson.name);
    state.untold = [...others, { name: lesson.name, ...news }].slice(-MAX_UNTOLD);
  });
}

export function takeNews(place: Place): PromotionNews[] {
  const state = openPromotionState(place);
  return state.read().untold.length > 0 ? state.update(({ untold }) => untold.splice(0)) : [];
}

export function openPromotionState({ home, project }: Place): Document<PromotionState> {
  return openDocument(format, join(projectFolder(home, project), 'promotion.json'));
}
