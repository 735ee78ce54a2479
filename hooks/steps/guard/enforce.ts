import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, relative, resolve } from 'node:path';
import type { Call } from '../../../detector/index.ts';
import {
  type Guard,
  guardsCommand,
  isDoubtful,
  loadEntry,
  openGuardCounts,
  type RecallableLesson,
  recordRecall,
  relistGuards,
} from '../../../lessons/recall/index.ts';
import { markRefused } from '../../block.ts';
import { isMutedCall } from '../../mutes.ts';
import { globMatcher } from '../../name-glob.ts';
import { openSession } from '../../session.ts';
import type { Note, RecordedEvent } from '../../step.ts';
import { guardNotes } from './notes.ts';
import { openMetGuards } from './state.ts';

/** Longer paths are not matched, which bounds the cost of a glob. */
const MAX_PATH_LENGTH = 1000;

/** All the guards that match speak at once, so that the same call again goes through. */
export async function enforce(recorded: RecordedEvent, candidates: Guard[], calls: readonly Call[]): Promise<Note[]> {
  const { event, digest } = recorded;
  const isRefusal = event.type === 'before';
  if (!isRefusal && !recorded.reachesModel) return [];
  const met = openMetGuards(recorded.sessionFolder);
  const lessons = await lessonsFor(recorded, candidates, calls, met.read().names);
  if (lessons.length === 0) return [];
  // Claimed under the lock, since two registrations may report one call.
  const due = met.update(({ names }) => {
    const unmet = lessons.filter(({ name }) => !names.includes(name));
    names.push(...unmet.map(({ name }) => name));
    return unmet;
  });
  if (event.type === 'before' && due.length > 0) {
    openSession(recorded.sessionFolder).update((session) => markRefused(session, digest(event.call.id)));
  }
  count(recorded, due, isRefusal ? 'refused' : 'noted');
  return guardNotes(due, isRefusal, recorded.config.recall.maxCharacters);
}

async function lessonsFor(
  recorded: RecordedEvent,
  candidates: readonly Guard[],
  calls: readonly Call[],
  met: readonly string[],
): Promise<RecallableLesson[]> {
  const mutes = recorded.mutes();
  const heard = calls.filter((call) => !isMutedCall(mutes, call));
  const load = (guards: readonly Guard[]): (RecallableLesson | undefined)[] =>
    guards
      .filter(({ name }) => !met.includes(name) && !mutes.lessons.includes(name))
      .filter((guard) => heard.some((call) => matches(guard, call, recorded.project.root)))
      .map(loadEntry);
  const listed = load(candidates);
  // A file that has been edited since it was listed may guard other calls, or none.
  const lessons = listed.includes(undefined) ? load(await relistGuards(recorded)) : listed;
  return lessons.flatMap((lesson) => (lesson && !isDoubtful(recorded, lesson) ? lesson : []));
}

function matches({ when, unless = [] }: Guard, call: Call, root: string): boolean {
  if (call.kind !== 'edit') return call.kind === 'shell' && guardsCommand(when.commands, unless, call.command);
  // A folder stands for all that is in it.
  const matchers = (when.paths ?? []).map((glob) => globMatcher(`${glob.replace(/^\/|\/(?:\*\*)?$/g, '')}/**`));
  const paths = call.edits.flatMap(({ path }) => fromRoot(root, call.cwd, path));
  return paths.some((path) => matchers.some((isMatch) => isMatch(path)));
}

/** None for a file outside the repository. The root is a real path, and an agent may work through a link to it. */
function fromRoot(root: string, cwd: string, path: string): string[] {
  const given = resolve(cwd, path);
  const realCwd = existsSync(cwd) ? realpathSync.native(cwd) : cwd;
  return [given, resolve(realCwd, relative(cwd, given))]
    .map((file) => relative(root, file).replaceAll('\\', '/'))
    .filter((name) => !name.startsWith('../') && !isAbsolute(name) && name.length <= MAX_PATH_LENGTH);
}

function count(recorded: RecordedEvent, lessons: readonly RecallableLesson[], how: 'refused' | 'noted'): void {
  for (const lesson of lessons) {
    recordRecall(recorded, lesson, recorded.digest(recorded.event.session));
    openGuardCounts(recorded).update((counts) => {
      const known = counts.find(({ name }) => name === lesson.name);
      if (known) known[how]++;
      else counts.push({ name: lesson.name, refused: 0, noted: 0, [how]: 1 });
    });
  }
}
