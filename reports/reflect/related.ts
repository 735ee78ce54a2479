import { readTextFile, unlessUnreadable, type Workspace } from '../../config/index.ts';
import { shortPath } from '../../gate/index.ts';
import { listLessons, withoutOutput } from '../../lessons/file/index.ts';
import {
  descriptionIn,
  findInstructions,
  listSkills,
  memoryNotes,
  type NoteFolder,
  readInRepository,
  repositoryNotes,
  sectionedFiles,
  sectionsOf,
  splitFrontMatter,
} from '../../lessons/publishing/index.ts';
import { parseIndex } from '../../memory/index.ts';
import { safeText, sharedWords, shorten, topicWords } from '../../text/index.ts';

const MAX_RELATED = 12;
const MAX_TEXT_LENGTH = 600;
const MAX_READ_CHARACTERS = 16_000;

/** Something already written down. A lesson is named by `name`, and all else by `file`. */
export interface Related {
  kind: 'lesson' | 'memory' | 'note' | 'instructions' | 'skill';
  name?: string;
  file?: string;
  section?: string;
  text: string;
}

/** What touches the session's topics, the nearest first. A word that few entries have counts for more. */
export function findRelated(workspace: Workspace, topics: readonly string[]): Related[] {
  const asked = topics.map(topicWords).filter(({ size }) => size > 0);
  if (asked.length === 0) return [];
  const known = everythingWritten(workspace).map((entry) => ({
    entry,
    words: topicWords([entry.name, entry.section, entry.text].join(' ')),
  }));
  const all = new Set(asked.flatMap((words) => [...words]));
  const weights = [...all].map((word) => [word, 1 / known.filter(({ words }) => words.has(word)).length] as const);
  return known
    .map(({ entry, words }) => ({
      entry,
      // A long text has a word in common with anything.
      isOnTopic: asked.some((topic) => sharedWords(topic, words) >= (words.size > 30 ? 2 : 1)),
      score:
        weights.reduce((sum, [word, weight]) => sum + (words.has(word) ? weight : 0), 0) / Math.log(2 + words.size),
    }))
    .filter(({ isOnTopic }) => isOnTopic)
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_RELATED)
    .map(({ entry }) => ({
      ...entry,
      file: entry.file && shortPath(workspace, entry.file),
      section: entry.section && shown(entry.section),
      text: shown(entry.text),
    }));
}

function shown(text: string): string {
  return shorten(safeText(text.slice(0, MAX_READ_CHARACTERS)).trim(), MAX_TEXT_LENGTH);
}

function everythingWritten(workspace: Workspace): Related[] {
  const { root } = workspace.project;
  const memory = memoryNotes(workspace);
  const instructions = findInstructions(root);
  const files = [...sectionedFiles(workspace, instructions), ...(instructions.claude ? [instructions.claude] : [])];
  return [
    ...listLessons(workspace)
      .lessons.map(withoutOutput)
      .map(({ name, description, fix }): Related => {
        return { kind: 'lesson', name, text: `${description}\n${fix}` };
      }),
    ...notesOn(memory, 'memory'),
    ...(memory ? looseLines(memory.index) : []),
    ...notesOn(repositoryNotes(workspace), 'note'),
    ...files.flatMap((file) => partsOf(file, readInRepository(root, file) ?? '')),
    ...listSkills(workspace)
      .filter(({ owner }) => owner !== 'plugin')
      .map(({ name, file, text }): Related => ({ kind: 'skill', file, text: `${name}: ${descriptionIn(text)}` })),
  ];
}

function notesOn(shelf: NoteFolder | undefined, kind: Related['kind']): Related[] {
  return (shelf?.notes ?? []).map(({ file, text }) => ({
    kind,
    file,
    text: `${descriptionIn(text)}\n${splitFrontMatter(text)[1].trim()}`,
  }));
}

/** What was written straight into the memory index, with no topic file. */
function looseLines(file: string): Related[] {
  return parseIndex(unlessUnreadable(() => readTextFile(file)) ?? '')
    .filter(({ kind }) => kind === 'note')
    .map(({ lines }) => ({ kind: 'memory', file, text: lines.join('\n') }));
}

function partsOf(file: string, text: string): Related[] {
  const sections = sectionsOf(text);
  if (sections.length === 0) return [{ kind: 'instructions', file, text }];
  return sections
    .filter(({ body }) => body !== '')
    .map(({ heading, body }) => ({ kind: 'instructions', file, section: heading, text: body }));
}
