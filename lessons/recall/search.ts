import { overlap, wordsOf } from '../../text/index.ts';
import type { Lesson } from '../file/index.ts';

const MAX_QUERY_CHARACTERS = 8000;
const MIN_PREFIX_LENGTH = 4;

/** The lessons that share words with a query, the nearest first. Rare words, and those of a trigger, count for more. */
export function searchLessons<T extends Lesson>(lessons: readonly T[], query: string, limit = lessons.length): T[] {
  const entries = lessons.map((lesson) => ({
    lesson,
    score: 0,
    head: wordsOf(headOf(lesson)),
    body: wordsOf(bodyOf(lesson)),
  }));
  for (const word of wordsOf(query.slice(0, MAX_QUERY_CHARACTERS))) {
    const weights = entries.map(({ head, body }) => 3 * presence(word, head) + presence(word, body));
    const rarity = Math.log(1 + entries.length / (weights.filter(Boolean).length || 1));
    for (const [index, entry] of entries.entries()) entry.score += rarity * (weights[index] ?? 0);
  }
  return entries
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
    .map(({ lesson }) => lesson);
}

/** From 0 to 1: the share of their words that two lessons have in common, in trigger, description and fix. */
export function similarity(one: Lesson, other: Lesson): number {
  return overlap(wordsOf(`${headOf(one)} ${one.fix}`), wordsOf(`${headOf(other)} ${other.fix}`));
}

function presence(word: string, words: Set<string>): number {
  if (words.has(word)) return 1;
  if (word.length >= MIN_PREFIX_LENGTH) for (const other of words) if (other.startsWith(word)) return 0.5;
  return 0;
}

function headOf({ name, description, when }: Lesson): string {
  return [name, description, ...(when === 'always' ? [] : [...when.commands, ...when.errors])].join(' ');
}

function bodyOf({ fix, avoid, facts, evidence, drift, scope }: Lesson): string {
  return [fix, avoid, facts, evidence, drift, scope].join(' ');
}
