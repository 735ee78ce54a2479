import { best, sharedWords, topicWords } from '../../text/index.ts';
import type { LessonRef, Place } from '../file/index.ts';
import { loadEntry, openCatalog } from '../recall/index.ts';
import { spoken } from './pattern.ts';

const MIN_SHARED_WORDS = 2;
/** Of the shorter text's words. */
const MIN_SHARE = 0.5;
/** From a negation to the end of its clause. */
const NEGATED =
  / (?:not|never|dont|instead of|rather than|avoid|stop|no|nunca|nao|pas|jamais|nicht|nie|statt|non|не|вместо|不|别|別) [^,]*/g;

interface Touched extends LessonRef {
  /** False when the prompt forbids what the lesson asks for, or the reverse. */
  agrees: boolean;
}

/** The standing lesson or guard that a correction is about, if there is one. */
export async function standingLessonFor(place: Place, typed: string): Promise<Touched | undefined> {
  const said = topicWords(typed);
  const standing = (await openCatalog(place)).entries.flatMap(
    (entry) => ((entry.when === 'always' || entry.guard) && loadEntry(entry)) || [],
  );
  const share = (text: string): number => {
    const words = topicWords(text);
    const shared = sharedWords(words, said);
    return shared < MIN_SHARED_WORDS ? 0 : shared / Math.min(words.size, said.size);
  };
  const lesson = best(standing, ({ description, fix }) => Math.max(share(description), share(fix)), MIN_SHARE);
  if (!lesson) return undefined;
  const [mine, theirs] = [stanceOf(typed), stanceOf(lesson.fix)];
  const clashes = sharedWords(mine.against, theirs.for) + sharedWords(mine.for, theirs.against);
  return { home: lesson.home, name: lesson.name, agrees: clashes === 0 };
}

/** The words that a text uses only outside a negation, and only within one. */
function stanceOf(text: string): Record<'for' | 'against', Set<string>> {
  const words = spoken(text);
  const [plain, negated] = [topicWords(words.replace(NEGATED, ' ')), topicWords(words.match(NEGATED)?.join('') ?? '')];
  return {
    for: new Set([...plain].filter((word) => !negated.has(word))),
    against: new Set([...negated].filter((word) => !plain.has(word))),
  };
}
