import { readTextFile } from '../../config/text-file.ts';
import type { Workspace } from '../../config/workspace.ts';
import { shortPath } from '../../lessons/gate/show.ts';
import { listLessons } from '../../lessons/library.ts';
import { parseIndex } from '../../lessons/memory/index-file.ts';
import { shorten } from '../../lessons/plain-text.ts';
import { safeText } from '../../lessons/redact.ts';
import { sectionedFiles } from '../../lessons/routing/convention.ts';
import { topicWords } from '../../lessons/routing/likeness.ts';
import { sectionsOf, splitFrontMatter } from '../../lessons/routing/markdown.ts';
import { descriptionIn, memoryShelf, repositoryShelf, type Shelf } from '../../lessons/routing/notes.ts';
import { findInstructions, readInRepository, unlessUnreadable } from '../../lessons/routing/repository.ts';
import { listSkills } from '../../lessons/routing/skills.ts';
import { sharedWords } from '../../lessons/search.ts';
import { withoutOutput } from '../../lessons/voice.ts';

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
  const memory = memoryShelf(workspace);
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
    ...notesOn(repositoryShelf(workspace), 'note'),
    ...files.flatMap((file) => partsOf(file, readInRepository(root, file) ?? '')),
    ...listSkills(workspace)
      .filter(({ owner }) => owner !== 'plugin')
      .map(({ name, file, text }): Related => ({ kind: 'skill', file, text: `${name}: ${descriptionIn(text)}` })),
  ];
}

function notesOn(shelf: Shelf | undefined, kind: Related['kind']): Related[] {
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
