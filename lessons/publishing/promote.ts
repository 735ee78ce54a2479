import { approve, propose, shortPath } from '../../gate/index.ts';
import { findLesson, type LessonRef, listLessons } from '../file/index.ts';
import { readUsage } from '../recall/index.ts';
import type { Routing } from './caller.ts';
import { planPromotion } from './promotion-plan.ts';
import { addNews } from './promotion-state.ts';

export interface Promoted {
  id: string;
  name: string;
  /** Where it went, as a person reads it. */
  path: string;
}

/** Proposes a lesson's promotion. Returns it only when `promote: "auto"` has also applied it. */
export function promote(routing: Routing, { home, name }: LessonRef, episodes: number): Promoted | undefined {
  const lesson = findLesson(listLessons(routing).lessons, name, home);
  // A fix that failed when it was last followed is not promoted.
  if (!lesson || lesson.promoted || readUsage(routing, lesson).failing) return undefined;
  const plan = planPromotion(routing, lesson, episodes);
  if (!plan) return undefined;
  const { outcome, id } = propose(routing, plan.list);
  if (outcome === 'settled') return undefined;
  if (routing.config.promote === 'auto' && plan.isOwn && outcome === 'queued') {
    approve(routing, id);
    return { id, name, path: shortPath(routing, plan.file) };
  }
  if (outcome === 'queued') addNews(routing, lesson, { rung: 'proposed', episodes });
  return undefined;
}
