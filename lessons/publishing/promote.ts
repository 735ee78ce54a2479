import { approve, decide, digestKey, propose, shortPath, standingOf } from '../../gate/index.ts';
import { findLesson, type LessonRef, listLessons, type StoredLesson } from '../file/index.ts';
import { readUsage } from '../recall/index.ts';
import type { Routing } from './caller.ts';
import { nextOffer, noteOffer } from './promotion-offers.ts';
import { planPromotion } from './promotion-plan.ts';
import { addNews, countEpisodes, promotionKey } from './promotion-state.ts';

/** As many as a person will read in one proposal. */
const MAX_LESSONS = 20;

export interface Promoted {
  id: string;
  name: string;
  /** Where it went, as a person reads it. */
  path: string;
}

/**
 * Proposes a lesson's promotion, in one proposal with the others that are due. Returns it only when `promote: "auto"`
 * has applied it instead.
 */
export function promote(routing: Routing, ref: LessonRef, episodes: number): Promoted | undefined {
  const offer = nextOffer(routing, ref);
  const isAuto = routing.config.promote === 'auto';
  if (!offer && !isAuto) return undefined;
  const { lessons } = listLessons(routing);
  const lesson = findLesson(lessons, ref.name, ref.home);
  if (!lesson || !isDue(routing, lesson)) return undefined;
  const alone = isAuto ? planPromotion(routing, [lesson], promotionKey(lesson)) : undefined;
  if (alone?.isOwn) {
    const { outcome, id } = propose(routing, alone.list);
    if (outcome !== 'queued') return undefined;
    approve(routing, id);
    return { id, name: lesson.name, path: shortPath(routing, alone.file) };
  }
  if (!offer) return undefined;

  const others = lessons
    .filter((other) => other !== lesson && (other.home === 'global') === (lesson.home === 'global'))
    .filter((other) => !offer.answered.includes(promotionKey(other)) && isDue(routing, other));
  const plan = planPromotion(routing, [...others.slice(0, MAX_LESSONS - 1), lesson], offer.key);
  if (!plan?.lessons.includes(lesson) || propose(routing, plan.list).outcome !== 'queued') return undefined;
  for (const one of plan.lessons) withdrawOwnProposal(routing, one);
  if (noteOffer(routing, ref, offer.key, plan.lessons)) addNews(routing, lesson, { rung: 'proposed', episodes });
  return undefined;
}

/** A fix that failed when it was last followed is not promoted. */
function isDue(routing: Routing, lesson: StoredLesson): boolean {
  if (lesson.promoted || countEpisodes(routing, lesson) < routing.config.promotion.proposeAt) return false;
  const standing = standingOf(routing, promotionKey(lesson));
  return standing !== 'applied' && standing !== 'rejected' && !readUsage(routing, lesson).failing;
}

/** Version 0.1 makes a proposal for each lesson. */
function withdrawOwnProposal(routing: Routing, lesson: StoredLesson): void {
  if (standingOf(routing, promotionKey(lesson)) !== 'pending') return;
  const project = lesson.home === 'global' ? undefined : routing.project.id;
  decide(routing.home, { key: digestKey(routing, promotionKey(lesson)), project, standing: 'replaced' });
}
