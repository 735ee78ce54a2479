import { approve, propose } from '../gate/propose.ts';
import { shortPath } from '../gate/show.ts';
import type { LessonRef } from '../lesson.ts';
import { findLesson, listLessons } from '../library.ts';
import type { Routing } from '../routing/caller.ts';
import { readUsage } from '../usage.ts';
import { addNews } from './ladder.ts';
import { planPromotion } from './plan.ts';

export interface Promoted {
  id: string;
  name: string;
  /** Where it went, as a person reads it. */
  path: string;
}

/** Proposes a lesson's promotion. Returns it only when `promote: "auto"` has also applied it. */
export function promote(routing: Routing, { home, name }: LessonRef, episodes: number): Promoted | undefined {
  const lesson = findLesson(listLessons(routing).lessons, name, home);
  // A fix that failed when it was last followed has not earned a wider audience.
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
