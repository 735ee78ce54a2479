const ESCAPE_OR_CLASS = /\\(?:[pP]\{[^}]*\}|u\w{4}|x\w\w|.)|\[(?:\\.|[^\]\\])*\]/g;
const INNERMOST_GROUP = /\([^()]*\)/g;
const NOT_LITERAL = /.(?:[?*+]|\{[\d,]+\})\??|[.^$]/;

const wordsOfPattern = new Map<RegExp, string[]>();

/**
 * False only when the pattern cannot match, because the text lacks the words that it spells out. A hook is a fresh
 * process, in which compiling a long table of patterns takes longer than all its other work.
 */
export function mayMatch(pattern: RegExp, text: string): boolean {
  const words = wordsOfPattern.get(pattern) ?? requiredWords(pattern);
  wordsOfPattern.set(pattern, words);
  return words.some((word) => text.includes(word));
}

/** The longest literal stretch of each alternative. Escapes, classes and groups count as unknown. */
function requiredWords({ source, ignoreCase }: RegExp): string[] {
  if (ignoreCase) return [''];
  let flat = source.replace(ESCAPE_OR_CLASS, '.');
  while (flat.includes('(')) flat = flat.replace(INNERMOST_GROUP, '.');
  return flat
    .split('|')
    .map((alternative) => alternative.split(NOT_LITERAL).reduce((a, b) => (b.length > a.length ? b : a)));
}
