const MIN_LENGTH = 12;
const MAX_LENGTH = 100;

/** A word that may differ next time: an absolute path, an address, a number, a time, a hash, or the mark of a cut. */
const VOLATILE_WORD = /^\W{0,2}(?:[/~]|[A-Za-z]:\\|\d)|:\/\/|\d{3}|:\d|[a-f]\d[a-f\d]{5}|\(\d|^…$/;

/** What runners and wrappers say of any failure. As a trigger it would match them all. */
const GENERIC =
  /^(?:Traceback \(most|> |\$ |FAIL|ELIFECYCLE|npm (?:error|ERR!)|make(?:\[\d+\])?: |Node\.js v|Test(?:s| Suites| Files):? )|(?:command|build|tests?|suite) failed|exit(?:ed with)? (?:code|status)|for more (?:details|information)/i;

/** Headings between rules, greetings, and a tool's name with its version. They are printed on success too. */
const BANNER =
  /^([-=*#_~⎯─━])\1\1.*\1\1$|^(?:welcome to|copyright|©)|^(?:[\w@/.-]+ ){1,3}v?\d+\.\d+\.\d+(?:$| by | \()/i;

export function isGeneric(line: string): boolean {
  return GENERIC.test(line) || BANNER.test(line);
}

/** The longest stretch of a line that should read the same next time, if that is enough to know the failure by. */
export function stablePhrase(line: string): string | undefined {
  if (isGeneric(line)) return undefined;
  let longest = '';
  let start = 0;
  for (const { 0: word, index } of line.matchAll(/\S+/g)) {
    const end = index + word.length;
    if (VOLATILE_WORD.test(word)) start = end;
    else if (end - start <= MAX_LENGTH && end - start > longest.length) longest = line.slice(start, end);
  }
  const phrase = longest.trim();
  return phrase.length >= MIN_LENGTH && phrase.includes(' ') ? phrase : undefined;
}
