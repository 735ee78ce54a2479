/** A word as it is written, with its quotes. */
export interface Word {
  text: string;
  start: number;
}

const QUOTED = /"(?:\\[\s\S]|[^"\\]){0,4000}"|'[^']{0,4000}'|`[^`\n]{0,200}`/.source;
const PLAIN = /\$\([^()]{0,200}\)|[<>]&|\\[^\r\n]|[^\s;&|"'`\\]/.source;
/** Within a word, a quote before a space or punctuation closes whatever the command itself is quoted in. */
const INNER_QUOTED = `(?=.[^\\s,.;)}\\]])(?:${QUOTED})`;
const GAP = /(?:[ \t]|[\\`^]\r?\n){1,256}/.source;
const NEXT_WORD = new RegExp(`${GAP}((?:${QUOTED}|${PLAIN})(?:${PLAIN}|${INNER_QUOTED}){0,4000})`, 'y');
const MAX_WORDS = 500;

/**
 * The words from here to the end of the command, across continued lines. A shell's own grammar would not do: the
 * command may stand in a sentence, in Markdown or in JSON, whose quotes it would take for the command's.
 */
export function wordsFrom(text: string, position: number): Word[] {
  const words: Word[] = [];
  NEXT_WORD.lastIndex = position;
  while (words.length < MAX_WORDS) {
    const word = NEXT_WORD.exec(text)?.[1];
    if (!word) break;
    words.push({ text: word, start: NEXT_WORD.lastIndex - word.length });
  }
  return words;
}

/** A word from `offset` on, without the quotes around it. */
export function restOf({ text, start }: Word, offset = 0): Word {
  const rest = text.slice(offset);
  const [opening = '', quote] = /^(?:\$?(\\?["']))?/.exec(rest) ?? [];
  const isEnclosed = quote !== undefined && rest.length > opening.length && rest.endsWith(quote);
  if (!isEnclosed) return { text: rest, start: start + offset };
  return { text: rest.slice(opening.length, -quote.length), start: start + offset + opening.length };
}
