import { join } from 'node:path';
import * as z from 'zod/mini';
import { type Digest, digestSchema, type Workspace } from '../../config/index.ts';
import { type Document, type Format, openDocument } from '../../store/index.ts';
import { contentHash, type LessonRef, type Place, stateFolder, toLessonName } from '../file/index.ts';

const MAX_RECENT_EPISODES = 50;
const MAX_PROJECTS = 100;

const schema = z.object({
  /** Times that it was given to a model, with a failure or in a brief. */
  recalls: z.number(),
  /** Those of them with a failure. Version 0.1 does not count them, and drops the key. */
  answers: z.optional(z.number()),
  lastRecalledAt: z.optional(z.number()),
  /** Times that it was followed. */
  uses: z.number(),
  lastUsedAt: z.optional(z.number()),
  /** Times that it was followed and the action then worked, or failed as before. */
  helped: z.number(),
  failed: z.number(),
  /** The failures since it last helped, and the hash of the fix that they followed. A new fix starts afresh. */
  failing: z.optional(z.object({ count: z.number(), fix: z.string() })),
  /** Independent occasions on which it was needed: sessions, and those that other features add. */
  episodes: z.number(),
  lastEpisodeAt: z.optional(z.number()),
  recentEpisodes: z.array(digestSchema),
  /** By project id, the sessions that needed it. */
  sessions: z.record(z.string(), z.number()),
});

export type Usage = z.infer<typeof schema>;

const format: Format<Usage> = {
  version: 1,
  schema,
  empty: () => ({ recalls: 0, uses: 0, helped: 0, failed: 0, episodes: 0, recentEpisodes: [], sessions: {} }),
};

type Now = Place & Pick<Workspace, 'now'>;
/** The fix matters only to a failure. */
type WithFix = LessonRef & { fix?: string };

/** One small document a lesson, so that a recall costs the same however many lessons there are. */
function openUsage(place: Place, { home, name }: LessonRef): Document<Usage> {
  return openDocument(format, join(stateFolder(place, home), 'usage', `${home}-${toLessonName(name)}.json`));
}

export function readUsage(place: Place, lesson: LessonRef): Usage {
  return openUsage(place, lesson).read();
}

/** `session` is given when the session needed the lesson, and left out for a brief. */
export function recordRecall(workspace: Now, lesson: LessonRef, session?: Digest): void {
  openUsage(workspace, lesson).update((usage) => {
    usage.recalls++;
    usage.lastRecalledAt = workspace.now;
    if (!session) return;
    usage.answers = timesAnswered(usage) + 1;
    countSession(usage, workspace, session);
  });
}

/** The failures that it was given with; a brief is not one. Where they were not counted, each outcome shows one. */
export function timesAnswered({ answers = 0, helped, failed }: Usage): number {
  return Math.max(answers, helped + failed);
}

/** A use is reported when the lesson is followed, and again when its outcome is known. It counts once. */
export function recordUse(workspace: Now, lesson: WithFix, outcome?: 'helped' | 'failed', session?: Digest): void {
  openUsage(workspace, lesson).update((usage) => {
    usage[outcome ?? 'uses']++;
    usage.uses = Math.max(usage.uses, usage.helped + usage.failed);
    usage.lastUsedAt = workspace.now;
    if (session) countSession(usage, workspace, session);
    if (outcome === 'helped') usage.failing = undefined;
    if (outcome === 'failed')
      usage.failing = { count: failuresRunning(usage, lesson) + 1, fix: contentHash(lesson.fix ?? '') };
  });
}

/** Counts an occasion once, however often it is reported. Returns the number of episodes. */
export function addEpisode(workspace: Now, lesson: LessonRef, episode: Digest): number {
  return openUsage(workspace, lesson).update((usage) => {
    countEpisode(usage, workspace, episode);
    return usage.episodes;
  });
}

/** Says that this project needed the lesson in at least so many sessions, before it was written. */
export function seedSessions(place: Place, lesson: LessonRef, count: number): void {
  openUsage(place, lesson).update((usage) => setSessions(usage, place, Math.max(count, sessionsNeeded(place, usage))));
}

export function sessionsNeeded({ project }: Place, usage: Usage): number {
  return usage.sessions[project.id] ?? 0;
}

export function isDoubtful(workspace: Place & Pick<Workspace, 'config'>, lesson: WithFix): boolean {
  return failuresRunning(readUsage(workspace, lesson), lesson) >= workspace.config.recall.doubtAfterFailures;
}

export function clearDoubt(place: Place, lesson: LessonRef): void {
  openUsage(place, lesson).update((usage) => {
    usage.failing = undefined;
  });
}

function failuresRunning({ failing }: Usage, { fix = '' }: WithFix): number {
  return failing && failing.fix === contentHash(fix) ? failing.count : 0;
}

function countSession(usage: Usage, workspace: Now, session: Digest): void {
  if (countEpisode(usage, workspace, session)) setSessions(usage, workspace, sessionsNeeded(workspace, usage) + 1);
}

function countEpisode(usage: Usage, { now }: Now, episode: Digest): boolean {
  if (usage.recentEpisodes.includes(episode)) return false;
  usage.recentEpisodes = [...usage.recentEpisodes, episode].slice(-MAX_RECENT_EPISODES);
  usage.episodes++;
  usage.lastEpisodeAt = now;
  return true;
}

function setSessions(usage: Usage, { project }: Place, count: number): void {
  const others = Object.entries(usage.sessions).filter(([id]) => id !== project.id);
  usage.sessions = Object.fromEntries([...others, [project.id, count]].slice(-MAX_PROJECTS));
}
