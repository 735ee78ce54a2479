import { join } from 'node:path';
import * as z from 'zod/mini';
import { DAY, type Workspace } from '../../config/index.ts';
import { digestKey, standingOf, waitingProposals } from '../../gate/index.ts';
import { type Document, type Format, openDocument } from '../../store/index.ts';
import { type LessonRef, stateFolder } from '../file/index.ts';
import { promotionKey } from './promotion-state.ts';

/** After an answer the next promotion waits this long, so that an emptied inbox stays empty. */
const REST = 7 * DAY;

const offerSchema = z.object({
  /** That of its proposal. */
  key: z.string(),
  /** The promotion keys of its lessons. */
  lessons: z.array(z.string()),
  /** When it was first seen to have been answered. */
  answeredAt: z.optional(z.number()),
});
const schema = z.object({ offers: z.array(offerSchema) });
type Offers = z.infer<typeof schema>;
const format: Format<Offers> = { version: 1, schema, empty: () => ({ offers: [] }) };

interface NextOffer {
  key: string;
  /** The promotion keys of the lessons that the user has answered for. */
  answered: string[];
}

/** The proposal that a lesson would join. None when it waits in one, has had its answer, or must wait for the rest. */
export function nextOffer(workspace: Workspace, lesson: LessonRef): NextOffer | undefined {
  const document = openOffers(workspace, lesson);
  const { offers } = document.read();
  const open = offers.findLast(({ key }) => (standingOf(workspace, key) ?? 'pending') === 'pending');
  const answered = offers.flatMap((offer) => (offer === open ? [] : offer.lessons));
  const last = offers.at(-1);
  if (last && last !== open && last.answeredAt === undefined)
    document.update((data) => Object.assign(data.offers.at(-1) ?? {}, { answeredAt: workspace.now }));
  if (answered.includes(promotionKey(lesson))) return undefined;
  if (open) {
    const key = digestKey(workspace, open.key);
    const isWaiting =
      open.lessons.includes(promotionKey(lesson)) && waitingProposals(workspace).some((one) => one.key === key);
    return isWaiting ? undefined : { key: open.key, answered };
  }
  if (last && workspace.now - (last.answeredAt ?? workspace.now) < REST) return undefined;
  return { key: `promotions ${lesson.home === 'global' ? 'global' : 'project'} ${offers.length + 1}`, answered };
}

/** True when the lesson is new to the proposal. */
export function noteOffer(
  workspace: Workspace,
  lesson: LessonRef,
  key: string,
  lessons: readonly LessonRef[],
): boolean {
  return openOffers(workspace, lesson).update((data) => {
    const old = data.offers.find((offer) => offer.key === key);
    data.offers = [...data.offers.filter((offer) => offer !== old), { key, lessons: lessons.map(promotionKey) }];
    return !old?.lessons.includes(promotionKey(lesson));
  });
}

/** Global lessons are offered apart from any project's. */
export function openOffers(workspace: Workspace, { home }: Pick<LessonRef, 'home'>): Document<Offers> {
  return openDocument(format, join(stateFolder(workspace, home), 'promotion-offers.json'));
}
