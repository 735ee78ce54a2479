import { UserError } from '../../config/index.ts';
import type { ChangeList } from '../../gate/index.ts';
import { best, likeness, SAME_TOPIC } from '../../text/index.ts';
import { changesForRequest, type LessonRequest } from '../capture/index.ts';
import { contentHash, listLessons } from '../file/index.ts';
import { amend } from './amend.ts';
import type { Routing } from './caller.ts';
import { ChangeSet } from './change-set.ts';
import { placeConvention } from './convention.ts';
import { checkedEntry, type Entry, PREFERENCE_SCOPE } from './entry.ts';
import { memoryNotes, noteOnTopic, writeNote } from './notes.ts';
import { findLeakedPath, looksPersonal } from './personal.ts';
import { followLesson } from './promoted-copy.ts';
import { placeSkill } from './skills.ts';

/** As for any lesson that an agent writes with the whole session in view. */
const VALUE = 5;

/** Chooses the files for a request by its kind. Writes nothing. */
export function routeRequest(routing: Routing, request: LessonRequest, isProofSeen: boolean): ChangeList {
  const changeSet = new ChangeSet();
  return (
    addRequest(routing, changeSet, request, isProofSeen) ?? listOf(changeSet, request.description ?? request.reason)
  );
}

/** Adds a request's changes to the set. When it makes a lesson, the set is returned as that lesson's change list. */
export function addRequest(
  routing: Routing,
  changeSet: ChangeSet,
  request: LessonRequest,
  isProofSeen: boolean,
): ChangeList | undefined {
  const forLesson = placeElsewhere(routing, changeSet, request);
  const list = forLesson && changesForRequest(routing, forLesson, isProofSeen);
  for (const change of list?.changes ?? []) {
    changeSet.add(change);
    followLesson(routing, changeSet, change);
  }
  const leak = findLeakedPath(routing, changeSet.changes);
  if (leak) {
    throw new UserError(
      `Nothing was proposed. ${leak.file} is shared, and this names a folder of one machine. Give paths from the repository's root.`,
    );
  }
  return list && { ...list, changes: changeSet.changes };
}

export function listOf({ changes }: ChangeSet, title: string): ChangeList {
  if (changes.length === 0) throw new UserError('This is already written down in the same words.');
  const key = `reflect ${contentHash(JSON.stringify(changes.map(({ file, after }) => [file, after])))}`;
  return { title, origin: 'reflect', key, value: VALUE, changes };
}

/** Returns the request for a lesson, when that is what it should be after all. */
function placeElsewhere(routing: Routing, changeSet: ChangeSet, request: LessonRequest): LessonRequest | undefined {
  const { kind = 'lesson', action = 'NEW', file, home, always } = request;
  if (file) return void amend(routing, changeSet, request, file);
  if (request.replaces) throw new UserError('`replaces` needs `file`.');
  if (action === 'DROP') return request;
  const isPersonal = kind === 'preference' || looksPersonal(routing, `${request.description}\n${request.fix}`);
  if (request.guard ?? request.paths?.length) return placeGuard(routing, changeSet, request, isPersonal);
  if (kind === 'lesson') return always && isPersonal && home === 'team' ? { ...request, home: undefined } : request;
  if (kind === 'workflow') {
    const mayShare = !isPersonal && home !== 'global';
    return void placeSkill(routing, changeSet, entryOf(routing, request), {
      mayShare,
      isShared: mayShare && home === 'team',
    });
  }
  if (!isPersonal && home !== 'global') return void placeConvention(routing, changeSet, entryOf(routing, request));
  return placePersonal(routing, changeSet, request);
}

/** Only a lesson can guard. A convention also goes into the instruction file, for those who work without unloop. */
function placeGuard(
  routing: Routing,
  changeSet: ChangeSet,
  request: LessonRequest,
  isPersonal: boolean,
): LessonRequest {
  const { kind, home, scope, action = 'NEW' } = request;
  if (kind === 'convention' && action === 'NEW' && !isPersonal && home !== 'global') {
    placeConvention(routing, changeSet, entryOf(routing, request));
  }
  return {
    ...request,
    home: isPersonal && home === 'team' ? undefined : home,
    scope: kind === 'preference' ? [PREFERENCE_SCOPE, scope].filter(Boolean).join(' ') : scope,
  };
}

/** Auto-memory is one project's and Claude Code's alone, and of it only the index is loaded. The rest is a lesson. */
function placePersonal(routing: Routing, changeSet: ChangeSet, request: LessonRequest): LessonRequest | undefined {
  const entry = entryOf(routing, request);
  const covering = best(
    listLessons(routing).lessons.filter(({ when, home }) => when === 'always' && home !== 'team'),
    ({ name, fix }) => Math.max(Number(name === entry.name), likeness(fix, entry.text)),
    SAME_TOPIC,
  );
  const hasTrigger = Boolean(request.errors?.length || request.commands?.length);
  const noteFolder =
    routing.agentId === 'claude' && !covering && !hasTrigger && request.home !== 'global' && memoryNotes(routing);
  if (noteFolder && (!request.always || noteOnTopic(noteFolder, entry)))
    return void writeNote(changeSet, noteFolder, entry);
  return {
    ...request,
    action: covering ? 'EDIT' : 'NEW',
    name: covering?.name ?? request.name,
    home: covering?.home ?? (request.home === 'global' ? 'global' : 'project'),
    always: !hasTrigger,
    evidence: request.evidence ?? covering?.evidence ?? request.reason,
    // Promotion reads this, and so never offers it to the repository.
    scope: [PREFERENCE_SCOPE, request.scope].filter(Boolean).join(' '),
  };
}

function entryOf(routing: Routing, request: LessonRequest): Entry {
  const { name, description = '', fix = '', reason, section, always } = request;
  return checkedEntry(routing, { name, description, text: fix, reason, section, isStanding: always });
}
