const FILLER = new Set(
  'a an and are as at be but by for from has have how i if in is it its not of on or so that the then this to was when with'.split(
    ' ',
  ),
);

/** Only the opening of a long text is compared. */
const MAX_CHARACTERS = 8000;
/** The share of their words from which two texts are about the same thing. */
export const SAME_TOPIC = 0.6;

/** Words that rules have in common whatever they are about. */
const GENERAL = wordsOf(
  'always never use used using do don t no you your we our must should all any only every before after first ' +
    'please instead rather than here there these those one can will just again run project repository user',
);

/** From 0 to 1: the share of all their words that both have. */
export function overlap(one: ReadonlySet<string>, other: ReadonlySet<string>): number {
  const shared = sharedWords(one, other);
  return shared / (one.size + other.size - shared || 1);
}

export function sharedWords(one: ReadonlySet<string>, other: ReadonlySet<string>): number {
  return [...one].filter((word) => other.has(word)).length;
}

/** Scripts that are written without spaces are taken a character at a time. */
export function wordsOf(text: string): Set<string> {
  const spaced = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\u3040-\u30ff\u3400-\u9fff]/g, ' $& ');
  const words = (spaced.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).filter((word) => !FILLER.has(word));
  return new Set(words.map((word) => word.replace(/(?<=[a-z]{2}[a-rt-z])s$/, '')));
}

/** The words that say what a text is about, with English endings cut so that "testing" meets "tests". */
export function topicWords(text: string): Set<string> {
  const words = [...wordsOf(text.slice(0, MAX_CHARACTERS))].filter((word) => !GENERAL.has(word));
  return new Set(words.map((word) => word.replace(/(?<=[a-z]{4})(?:ing|ed|e)$/, '').replace(/([a-z])\1$/, '$1')));
}

/** From 0 to 1. */
export function likeness(one: string, other: string): number {
  return overlap(topicWords(one), topicWords(other));
}

/** The first of those with the highest score, if that reaches `minimum`. */
export function best<T>(candidates: readonly T[], score: (candidate: T) => number, minimum: number): T | undefined {
  const scored = candidates.map((candidate) => ({ candidate, score: score(candidate) }));
  return scored.filter((one) => one.score >= minimum).sort((a, b) => b.score - a.score)[0]?.candidate;
}
