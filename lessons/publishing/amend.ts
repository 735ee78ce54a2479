import { basename, resolve } from 'node:path';
import { expandHome, UserError } from '../../config/index.ts';
import type { FileKind } from '../../gate/index.ts';
import type { LessonRequest } from '../capture/index.ts';
import { toLessonName, withoutPromotedBlock } from '../file/index.ts';
import type { Routing } from './caller.ts';
import type { ChangeSet } from './change-set.ts';
import { sectionedFiles } from './convention.ts';
import { checkedEntry, type Entry } from './entry.ts';
import { withBlockRenewed } from './markdown.ts';
import {
  descriptionIn,
  dropNote,
  memoryNotes,
  type NoteFolder,
  repositoryNotes,
  type TopicNote,
  writeNote,
} from './notes.ts';
import { looksPersonal } from './personal.ts';
import { findInstructions } from './repository.ts';
import { listSkills } from './skills.ts';

interface Target {
  kind: FileKind;
  isShared: boolean;
  asNote?: { noteFolder: NoteFolder; note: TopicNote };
}

/** Edits or drops a note, or a passage of an instruction file or a skill, that the request names by its file. */
export function amend(routing: Routing, changeSet: ChangeSet, request: LessonRequest, path: string): void {
  const { action, name, reason, replaces } = request;
  const file = resolve(routing.project.root, expandHome(routing.host, path));
  const target = targetAt(routing, file);
  const text = target && changeSet.read(file);
  if (!target || text === undefined) {
    throw new UserError(
      `${path} is no memory, note, imported instruction file or skill of the user's. ` +
        "CLAUDE.md itself and a plugin's files are never edited.",
    );
  }
  const { kind, asNote } = target;
  const entry = action === 'DROP' ? undefined : entryFor(routing, request, target, text);
  if (asNote && !replaces) {
    if (entry) writeNote(changeSet, asNote.noteFolder, entry, asNote.note);
    else dropNote(changeSet, asNote.noteFolder, file, reason);
  } else if (replaces) {
    changeSet.write(kind, file, replaced(text, replaces, entry?.text, path), reason);
  } else {
    const after = entry
      ? withBlockRenewed(text, entry.name, entry.text)
      : withoutPromotedBlock(text, toLessonName(name));
    if (after === undefined) throw new UserError(`Give \`replaces\`: the passage of ${basename(file)} to change.`);
    changeSet.write(kind, file, after, reason);
  }
}

/** The request is a model's, so it chooses among the files that routing itself would write, and no others. */
function targetAt(routing: Routing, file: string): Target | undefined {
  for (const noteFolder of [memoryNotes(routing), repositoryNotes(routing)]) {
    const note = noteFolder?.notes.find((one) => one.file === file);
    if (!noteFolder || (!note && file !== noteFolder.index)) continue;
    return {
      kind: noteFolder.kind,
      isShared: noteFolder.kind === 'instructions',
      asNote: note && { noteFolder, note },
    };
  }
  if (sectionedFiles(routing, findInstructions(routing.project.root)).includes(file)) {
    return { kind: 'instructions', isShared: true };
  }
  const owner = listSkills(routing).find((skill) => skill.file === file)?.owner;
  return owner && owner !== 'plugin' ? { kind: 'skill', isShared: owner === 'repository' } : undefined;
}

function entryFor(routing: Routing, request: LessonRequest, { isShared }: Target, old: string): Entry {
  const { name, reason, fix: text = '', description = descriptionIn(old) || text } = request;
  if (isShared && (request.kind === 'preference' || looksPersonal(routing, text))) {
    throw new UserError('This is personal, and that file is shared. Propose it as a preference, without `file`.');
  }
  return checkedEntry(routing, { name, description, text, reason });
}

function replaced(text: string, passage: string, replacement: string | undefined, path: string): string {
  const [before = '', after, ...more] = text.split(passage);
  if (after === undefined) throw new UserError(`${path} does not hold the text of \`replaces\`. Copy it exactly.`);
  if (more.length > 0) throw new UserError(`${path} holds the text of \`replaces\` more than once. Give more of it.`);
  if (replacement !== undefined) return before + replacement + after;
  const lineStart = before.lastIndexOf('\n') + 1;
  const isWholeLine = /^\s*(?:[-*+]\s*)?$/.test(before.slice(lineStart)) && /^(?:\n|$)/.test(after);
  return isWholeLine ? before.slice(0, lineStart) + after.slice(1) : before + after;
}
