import { lstatSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { parse, stringify } from 'yaml';
import { autoMemoryFolder, isAutoMemoryOn, movedMemory } from '../../agents/index.ts';
import { isInRepository, UserError, unlessUnreadable, type Workspace } from '../../config/index.ts';
import {
  countLoadedLines,
  entryLine,
  INDEX_FILE,
  linesOf,
  linksIn,
  MAX_LINE_BYTES,
  readTopics,
} from '../../memory/index.ts';
import { best, isJsonObject, likeness, SAME_TOPIC } from '../../text/index.ts';
import { outlineOf, setFrontMatterKey } from '../file/index.ts';
import type { ChangeSet } from './change-set.ts';
import { type Entry, titleOf } from './entry.ts';
import { appended, splitFrontMatter, withBlockRenewed } from './markdown.ts';
import { importOf, importsIn, memoriesFolder, pathsIn, readInRepository } from './repository.ts';

const PAST_LIMIT = 'The index is full, so this line will not be loaded until you run `unloop memory compact`';

/** A folder of one-topic files with an index: Claude Code's auto-memory, or a repository's `.claude/memories`. */
export interface NoteFolder {
  kind: 'memory' | 'instructions';
  index: string;
  notes: TopicNote[];
}

export interface TopicNote {
  file: string;
  text: string;
}

/** Undefined while auto-memory is off or the project has moved it, when nothing would read this folder. */
export function memoryNotes({ host, project }: Workspace): NoteFolder | undefined {
  if (!isAutoMemoryOn(host, project) || movedMemory(host, project)) return undefined;
  const folder = autoMemoryFolder(host, project);
  const topics = [...(unlessUnreadable(() => readTopics(folder)) ?? [])];
  const notes = topics.map(([name, { text }]) => ({ file: join(folder, name), text }));
  return { kind: 'memory', index: join(folder, INDEX_FILE), notes };
}

/** Undefined when the folder or its index leads out of the repository. */
export function repositoryNotes({ project: { root } }: Workspace): NoteFolder | undefined {
  const index = join(memoriesFolder(root), 'index.md');
  if (!isInRepository(root, dirname(index)) || !isInRepository(root, index)) return undefined;
  const notes = pathsIn(dirname(index)).flatMap((file) => {
    const text = file === index ? undefined : readInRepository(root, file);
    return text === undefined ? [] : { file, text };
  });
  return { kind: 'instructions', index, notes };
}

export function noteOnTopic({ notes }: NoteFolder, entry: Entry): TopicNote | undefined {
  const score = ({ file, text }: TopicNote): number =>
    Math.max(
      Number(basename(file, '.md').replaceAll('_', '-') === entry.name),
      likeness(descriptionIn(text), entry.description),
      likeness(splitFrontMatter(text)[1], entry.text),
    );
  return best(notes, score, SAME_TOPIC);
}

/** Writes one topic file and one index line. Returns the file. */
export function writeNote(
  changeSet: ChangeSet,
  noteFolder: NoteFolder,
  entry: Entry,
  note = noteOnTopic(noteFolder, entry),
): string {
  const { name, description, reason } = entry;
  const isIndexName = `${name}.md` === basename(noteFolder.index).toLowerCase();
  const file = note?.file ?? join(dirname(noteFolder.index), `${name}${isIndexName ? '-note' : ''}.md`);
  if (!note && lstatSync(file, { throwIfNoEntry: false }))
    throw new UserError(`${file} is taken. Choose another name.`);
  const old = note && changeSet.read(file);
  const head =
    noteFolder.kind === 'memory'
      ? `---\n${stringify({ name, description, type: 'feedback' }, { lineWidth: 0 })}---\n`
      : '';
  const text = old === undefined ? `${head}${entry.text}\n` : revised(old, entry);
  if (text === old) return file;
  changeSet.write(noteFolder.kind, file, text, reason);
  // Only the index is loaded, unless it imports the note.
  const line =
    entry.isStanding && noteFolder.kind === 'instructions'
      ? `- ${importOf(linkTo(noteFolder, file))}`
      : entryLine({ title: titleOf(entry), file: linkTo(noteFolder, file) }, description, MAX_LINE_BYTES);
  reindex(changeSet, noteFolder, file, line);
  return file;
}

export function dropNote(changeSet: ChangeSet, noteFolder: NoteFolder, file: string, reason: string): void {
  changeSet.drop(noteFolder.kind, file, reason);
  reindex(changeSet, noteFolder, file, undefined);
}

export function descriptionIn(text: string): string {
  try {
    const fields: unknown = parse(outlineOf(text).frontMatter?.yaml ?? '', { logLevel: 'error' });
    return isJsonObject(fields) && typeof fields.description === 'string' ? fields.description : '';
  } catch {
    return '';
  }
}

function revised(old: string, entry: Entry): string {
  const renewed = withBlockRenewed(old, entry.name, entry.text);
  if (renewed !== undefined) return renewed;
  const [head, oldBody] = splitFrontMatter(old);
  if (oldBody.trim() === entry.text) return old;
  return `${descriptionIn(head) ? setFrontMatterKey(head, 'description', entry.description) : head}${entry.text}\n`;
}

/** Puts `line` in place of the file's own line. One that also names other files is not its own. */
function reindex(changeSet: ChangeSet, noteFolder: NoteFolder, file: string, line: string | undefined): void {
  const index = changeSet.read(noteFolder.index);
  const link = linkTo(noteFolder, file);
  const lines = index?.split('\n') ?? [];
  const isImport = (row: string): boolean => importsIn(row).some((path) => path.replace(/^\.\//, '') === link);
  const at = lines.findIndex(
    (row) =>
      isImport(row) ||
      linksIn(row)
        .map((one) => one.file)
        .join() === link,
  );
  const why = line ? 'Its one line in the index' : 'Its line leaves the index';
  if (at < 0) {
    if (!line) return;
    const longer = appended(index, line, '');
    const isPastLimit = noteFolder.kind === 'memory' && countLoadedLines(linesOf(longer)) < linesOf(longer).length;
    changeSet.write(noteFolder.kind, noteFolder.index, longer, isPastLimit ? PAST_LIMIT : why);
  } else if (!line || !isImport(lines[at] ?? '')) {
    changeSet.write(noteFolder.kind, noteFolder.index, lines.toSpliced(at, 1, ...(line ? [line] : [])).join('\n'), why);
  }
}

function linkTo({ index }: NoteFolder, file: string): string {
  return file.slice(dirname(index).length + 1).replaceAll('\\', '/');
}
