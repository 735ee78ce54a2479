import { standingOf } from '../../lessons/gate/inbox.ts';
import type { LessonRef } from '../../lessons/lesson.ts';
import { addNews, countEpisodes, promotionKey, takeNews } from '../../lessons/promotion/ladder.ts';
import { addEpisode, readUsage } from '../../lessons/usage.ts';
import { ladderNote, promotedNote } from '../notes/learning.ts';
import { findSame, MAX_REMEMBERED, openRecallState } from '../recall/state.ts';
import { openSession } from '../session.ts';
import type { Moment, Note } from '../step.ts';
import { openLearnState } from './state.ts';

/** The lessons that this event shows to be needed: those that a failure matched, and at a pause those of the brief. */
export async function neededLessons(moment: Moment): Promise<Note[]> {
  const { event, callCount, digest } = moment;
  const { recalled, briefed } = openRecallState(moment.sessionFolder).read();
  const wasFollowed = (lesson: LessonRef): boolean =>
    readUsage(moment, lesson).recentEpisodes.includes(digest(event.session)) &&
    !findSame(openLearnState(moment.rootSessionFolder).read().sightings, lesson);
  const needed =
    event.type === 'stop' ? briefed.filter(wasFollowed) : recalled.filter(({ watch }) => watch?.since === callCount);
  const notes: Note[] = [];
  for (const lesson of needed) notes.push(...(await sight(moment, lesson)));
  return notes;
}

/** Notes that a lesson was needed. If that is a new episode, the lesson goes up a rung. */
export async function sight(moment: Moment, { home, name }: LessonRef): Promise<Note[]> {
  const { event, digest, config, callCount } = moment;
  const lesson = { home, name };
  const episode = openLearnState(moment.rootSessionFolder).update((state) => {
    const last = findSame(state.sightings, lesson);
    // A subagent counts calls of its own, and works for the request at hand.
    if (last && event.subagent) return undefined;
    const rootCalls = event.subagent ? openSession(moment.rootSessionFolder).read().callCount : callCount;
    const sighting = { ...lesson, callCount: rootCalls, hasMovedOn: false };
    state.sightings = [...state.sightings.filter((one) => one !== last), sighting].slice(-MAX_REMEMBERED);
    // Recall counts a session under the same digest, so it is one episode between them.
    if (!last) return digest(event.session);
    const isUnrelated = last.hasMovedOn && callCount - last.callCount >= config.promotion.unrelatedCalls;
    return isUnrelated ? digest(`${event.session} ${callCount}`) : undefined;
  });
  if (!episode) return [];
  addEpisode(moment, lesson, episode);
  return config.promote === 'off' ? [] : [...(await climb(moment, lesson)), ...ladderNotes(moment)];
}

export function noteNewRequest({ rootSessionFolder }: Moment): void {
  const state = openLearnState(rootSessionFolder);
  if (state.read().sightings.every(({ hasMovedOn }) => hasMovedOn)) return;
  state.update(({ sightings }) => {
    for (const sighting of sightings) sighting.hasMovedOn = true;
  });
}

/** Nothing once the session's line of housekeeping is spent: the news then keeps for the next session. */
export function ladderNotes(moment: Moment): Note[] {
  if (moment.event.subagent || openSession(moment.rootSessionFolder).read().hasHadHousekeeping) return [];
  return takeNews(moment).map(ladderNote);
}

async function climb(moment: Moment, lesson: LessonRef): Promise<Note[]> {
  const { mentionAt, proposeAt } = moment.config.promotion;
  const episodes = countEpisodes(moment, lesson);
  if (episodes < proposeAt) {
    if (episodes >= mentionAt) addNews(moment, lesson, { rung: 'recurring', episodes });
    return [];
  }
  // One that is still pending is made again, in case its file has changed meanwhile.
  if ((standingOf(moment, promotionKey(lesson)) ?? 'pending') !== 'pending') return [];
  const { promote } = await import('../../lessons/promotion/promote.ts');
  const promoted = promote({ ...moment, agentId: moment.agent.id }, lesson, episodes);
  return promoted ? [promotedNote(promoted)] : [];
}
