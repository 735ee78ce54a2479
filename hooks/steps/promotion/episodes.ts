import { standingOf } from '../../../gate/index.ts';
import type { LessonRef } from '../../../lessons/file/index.ts';
import { addNews, countEpisodes, promotionKey, takeNews } from '../../../lessons/publishing/index.ts';
import { addEpisode, readUsage } from '../../../lessons/recall/index.ts';
import { openSession } from '../../session.ts';
import type { Note, RecordedEvent } from '../../step.ts';
import { findSame, MAX_REMEMBERED, openRecallState } from '../recall/state.ts';
import { promotedNote, promotionNewsNote } from './notes.ts';
import { openSessionNeeds } from './state.ts';

/** The lessons that this event shows to be needed: those that a failure matched, and at a pause those of the brief. */
export async function neededLessons(recorded: RecordedEvent): Promise<Note[]> {
  const { event, callCount, digest } = recorded;
  const { recalled, briefed } = openRecallState(recorded.sessionFolder).read();
  const wasFollowed = (lesson: LessonRef): boolean =>
    readUsage(recorded, lesson).recentEpisodes.includes(digest(event.session)) &&
    !findSame(openSessionNeeds(recorded.rootSessionFolder).read().sightings, lesson);
  const needed =
    event.type === 'stop' ? briefed.filter(wasFollowed) : recalled.filter(({ watch }) => watch?.since === callCount);
  const notes: Note[] = [];
  for (const lesson of needed) notes.push(...(await countNeed(recorded, lesson)));
  return notes;
}

/** Records that a lesson was needed. Each separate occasion, an episode, counts towards its promotion. */
export async function countNeed(recorded: RecordedEvent, { home, name }: LessonRef): Promise<Note[]> {
  const { event, digest, config, callCount } = recorded;
  const lesson = { home, name };
  const episode = openSessionNeeds(recorded.rootSessionFolder).update((state) => {
    const last = findSame(state.sightings, lesson);
    // A subagent counts calls of its own, and works for the request at hand.
    if (last && event.subagent) return undefined;
    const rootCalls = event.subagent ? openSession(recorded.rootSessionFolder).read().callCount : callCount;
    const sighting = { ...lesson, callCount: rootCalls, hasMovedOn: false };
    state.sightings = [...state.sightings.filter((one) => one !== last), sighting].slice(-MAX_REMEMBERED);
    // Recall counts a session under the same digest, so it is one episode between them.
    if (!last) return digest(event.session);
    const isUnrelated = last.hasMovedOn && callCount - last.callCount >= config.promotion.unrelatedCalls;
    return isUnrelated ? digest(`${event.session} ${callCount}`) : undefined;
  });
  if (!episode) return [];
  addEpisode(recorded, lesson, episode);
  return config.promote === 'off' ? [] : [...(await advancePromotion(recorded, lesson)), ...promotionNews(recorded)];
}

export function noteNewRequest({ rootSessionFolder }: RecordedEvent): void {
  const state = openSessionNeeds(rootSessionFolder);
  if (state.read().sightings.every(({ hasMovedOn }) => hasMovedOn)) return;
  state.update(({ sightings }) => {
    for (const sighting of sightings) sighting.hasMovedOn = true;
  });
}

/** A session gets one line of housekeeping. If it has had that, the news waits for the next session. */
export function promotionNews(recorded: RecordedEvent): Note[] {
  if (recorded.event.subagent || openSession(recorded.rootSessionFolder).read().hasHadHousekeeping) return [];
  return takeNews(recorded).map(promotionNewsNote);
}

async function advancePromotion(recorded: RecordedEvent, lesson: LessonRef): Promise<Note[]> {
  const { mentionAt, proposeAt } = recorded.config.promotion;
  const episodes = countEpisodes(recorded, lesson);
  if (episodes < proposeAt) {
    if (episodes >= mentionAt) addNews(recorded, lesson, { rung: 'recurring', episodes });
    return [];
  }
  const standing = standingOf(recorded, promotionKey(lesson));
  if (standing === 'applied' || standing === 'rejected') return [];
  const { promote } = await import('../../../lessons/publishing/lazy.ts');
  const promoted = promote({ ...recorded, agentId: recorded.agent.id }, lesson, episodes);
  return promoted ? [promotedNote(promoted)] : [];
}
