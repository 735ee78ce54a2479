import type { Digest, Digester, Workspace } from '../../../config/index.ts';
import { claimAnnouncement, type LessonRef } from '../../../lessons/file/index.ts';
import type { Reader } from '../../../lessons/publishing/index.ts';
import {
  type Catalog,
  type CatalogEntry,
  isDoubtful,
  loadEntry,
  openCatalog,
  openWholeCatalog,
  type RecallableLesson,
  readUsage,
  recordRecall,
  sessionsNeeded,
} from '../../../lessons/recall/index.ts';
import { openMutes } from '../../mutes.ts';
import { openSession } from '../../session.ts';
import { MODEL_MARK, type Note, type RecordedEvent } from '../../step.ts';
import { digestedKeywords } from './call-traits.ts';
import { awaitingTrust, BRIEF_OPENING, BRIEF_REASON, briefLine } from './notes.ts';
import { findSame, MAX_REMEMBERED, openRecallState, type RecallState } from './state.ts';

export interface Brief {
  /** Without the `[unloop]` mark, for which it leaves room. Absent when there is nothing to say. */
  text?: string;
  given: RecallableLesson[];
  /** Those that qualify and did not fit. */
  leftOut: LessonRef[];
}

/** What a session that started now would be told. Without a reader, it is taken to load no promoted fix. */
export async function composeBrief(workspace: Workspace, catalog?: Catalog, reader?: Reader): Promise<Brief> {
  const brief: Brief = { given: [], leftOut: [] };
  const { briefCharacters } = workspace.config.recall;
  if (briefCharacters === 0) return brief;
  const entries = ranked(workspace, (catalog ?? (await openWholeCatalog(workspace))).entries);
  const isLoaded =
    reader && entries.some(({ promoted }) => promoted)
      ? (await import('../../../lessons/publishing/lazy.ts')).loadedFixes(workspace, reader)
      : undefined;
  for (const entry of entries) {
    const lesson = loadEntry(entry);
    if (!lesson || isDoubtful(workspace, lesson) || (lesson.promoted && isLoaded?.(lesson.fix))) continue;
    const text = `${brief.text ?? BRIEF_OPENING}\n${briefLine(lesson)}`;
    if (MODEL_MARK.length + text.length > briefCharacters) {
      brief.leftOut.push({ home: lesson.home, name: lesson.name });
    } else {
      brief.text = text;
      brief.given.push(lesson);
    }
  }
  return brief;
}

/** The brief, at a start or at the first event after it that reaches the model; and word of untrusted lessons. */
export async function openingNotes(recorded: RecordedEvent, seen: RecallState): Promise<Note[]> {
  const catalog = await openCatalog(recorded);
  const { cwd, subagent } = recorded.event;
  // Some subagents start without the instruction files.
  const reader = subagent ? undefined : { agentId: recorded.agent.id, cwd };
  return [
    ...briefNotes(recorded, seen, await composeBrief(recorded, catalog, reader)),
    ...trustNotice(recorded, catalog),
  ];
}

function briefNotes(recorded: RecordedEvent, seen: RecallState, { text, given }: Brief): Note[] {
  const { event, reachesModel, digest } = recorded;
  const source = event.type === 'start' ? event.source : undefined;
  // A resumed session still has its brief.
  const isDue = text !== undefined && (source !== 'resume' || given.some((one) => !findSame(seen.briefed, one)));
  if (!isDue && !seen.isBriefOwed && seen.recalled.length === 0) return [];
  openRecallState(recorded.sessionFolder).update((state) => {
    for (const one of state.recalled) if (source === 'compact' && one.delivery === 'given') one.delivery = 'forgotten';
    state.isBriefOwed = isDue && !reachesModel;
    const news = given.filter((lesson) => reachesModel && !findSame(state.briefed, lesson));
    const briefed = news.map((lesson) => ({
      home: lesson.home,
      name: lesson.name,
      cues: keywordsForBrief(lesson, digest),
    }));
    state.briefed = [...state.briefed, ...briefed].slice(-MAX_REMEMBERED);
  });
  if (!isDue || !reachesModel) return [];
  for (const lesson of given) recordRecall(recorded, lesson);
  // The pipeline gives equal texts once, so the brief is one text with each of its lessons on record.
  return given.map(({ name }) => ({ source: { kind: 'lesson', name }, why: BRIEF_REASON, toModel: text }));
}

/** No call has failed yet, so the trigger's commands stand in for one. */
function keywordsForBrief({ fix, when }: RecallableLesson, digest: Digester): Digest[][] {
  const command = when === 'always' ? '' : when.commands.join('\n').replaceAll('*', ' ');
  return digestedKeywords(fix, { kind: 'shell', command }, digest);
}

function trustNotice(recorded: RecordedEvent, { waiting }: Catalog): Note[] {
  if (recorded.event.type !== 'start' || recorded.event.subagent || waiting.length === 0) return [];
  // A session gets one line of housekeeping. If it has had that, this waits for the next session.
  if (openSession(recorded.rootSessionFolder).read().hasHadHousekeeping || !claimAnnouncement(recorded, waiting))
    return [];
  const housekeeping = awaitingTrust(waiting.length);
  return [{ source: { kind: 'notice', name: 'team-lessons' }, why: housekeeping, housekeeping }];
}

/** Standing lessons, the newest first; then the others, the most needed first. */
function ranked(workspace: Workspace, entries: readonly CatalogEntry[]): CatalogEntry[] {
  const skipped = new Set(entries.length > 0 ? openMutes(workspace).read().lessons : []);
  const open = entries.filter(({ name }) => !skipped.has(name) && skipped.add(name));
  const standing = open
    .filter(({ when }) => when === 'always')
    .sort((a, b) => Date.parse(b.verified ?? '1970') - Date.parse(a.verified ?? '1970'));
  const needed = open
    .filter(({ when }) => when !== 'always')
    .map((entry) => ({ entry, sessions: sessionsNeeded(workspace, readUsage(workspace, entry)) }))
    .filter(({ sessions }) => sessions >= workspace.config.recall.briefAfterSessions)
    .sort((a, b) => b.sessions - a.sessions);
  return [...standing, ...needed.map(({ entry }) => entry)];
}
