type Mask = [pattern: RegExp, replacement: string];

/** What differs between two runs of one failure, wherever it stands. */
const ALWAYS: Mask[] = [
  [/(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d[.,](?!0+\D)\d+(?:Z|[+-]\d\d:?\d\d)?/g, '<time>'],
  [/\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/gi, '<id>'],
  [/\b0x[0-9a-f]{9,}\b|(?<=\w@)[0-9a-f]{6,8}\b|(?<=\w\+)0x[0-9a-f]+|(?<= id=')\d{9,}/gi, '<address>'],
  [/\b([pt]id|seed(?: is)?|process|thread|goroutine|worker|job)([ =:#"<-]{1,3})-?\d[\d.]*/gi, '$1$2<id>'],
  [
    /\b((?:req(?:uest)?|trace|span|conn(?:ection)?|session|correlation|run|build|job|transaction)[ _-]?id"?[ =:"]{1,4})[\w-]+/gi,
    '$1<id>',
  ],
  [
    /(\.[A-Za-z]\w{0,5}|Makefile|<\w{1,12}>|\[\w{1,8}\])(?::\d+(?::\d+)?| \(?\d+:\d+(?=[ )])|\(\d+(?:, ?\d+)?\)(?=:| [EW])|\(\d+,\d+\)|:\[\d+,\d+\])/g,
    '$1',
  ],
  [/(\b(?:in|after|took|elapsed:?) |\()\d{1,9}(?:\.\d+)? ?(?:[nµμum]?s|sec(?:ond)?s?)\b/g, '$1<duration>'],
  [/(localhost:|::1\]?:|\d\.\d{1,3}:|port )(?:3[2-9]|[45]\d|6[0-5])\d{3}\b/g, '$1<port>'],
  [
    /(?<!['"])\b(line|ligne|línea|linha|Zeile|column|col|char|position|offset)(?<!(?:expected|received|assert):? ['"][^'"]*)[ :=]{1,2}\d+/gi,
    '$1',
  ],
];

/** In an assertion these may be the very values under test. */
const OUTSIDE_ASSERTIONS: Mask[] = [
  [/\b(?:[MTWFS][a-z]{2},? )?(?:\d\d? )?[A-Z][a-z]{2} {1,2}(?:\d\d?,? )?(?:\d{4} )?(?=\d\d:\d\d:\d\d)/g, ''],
  [/\d{4}[-/]\d\d[-/]\d\d[T _]\d\d[:_-]\d\d(?:[:_-]\d\d(?:[.,_]\d+)?)?(?:Z|[+-]\d\d:?\d\d)?/g, '<time>'],
  [/\b\d\d?:\d\d:\d\d(?:[.,]\d+)?(?: [AP]M)?\b|\b1[5-9]\d{8}(?:\d{3}|\.\d+)?\b/g, '<time>'],
  [/^\[ *\d+[.:]\d+\]|^[IWEF]\d{4} <time> +\d+|(?<=(?:duration|elapsed|took)\w{0,8}"?[:=] ?)[\d.]+\w{0,2}/g, '<time>'],
  [/\b0x[0-9a-f]{6,}\b/gi, '<address>'],
  [
    /\b(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,}\b(?:-[b-df-hj-np-tv-z\d]{5}\b)?|\b[0-9a-f]{12,}\b|\breq_[A-Za-z\d]{8,}/g,
    '<id>',
  ],
  [
    /(?:\b\d{1,9}(?:\.\d+)? ?(?:[nµμum]?s|(?:milli)?sec(?:ond)?s?|m|min(?:ute)?s?|h)(?![A-Za-z]) ?)+|\b\d\d:\d\d\.\d+|\bin \d+\.\d+ \([\d.]+\)/g,
    '<duration> ',
  ],
  [/\b\d{1,9}(?:\.\d+)? ?[kKMG]i?B(?:\/s)?\b/g, '<size>'],
  [
    /^\d+:\d+ |^(?:[>│] {1,8})?\d+(?: ?[|│]|: )|^#\d+ (?:\d+\.\d+ )?|^l\.\d+ |(?<=^[\w.-]+\/[\w./-]+):\d+(?=:)| +\[ *\d+%\]$/g,
    '',
  ],
  [/(?<![A-Za-z\d])(?=[A-Za-z\d]{8})[A-Za-z]*\d+[A-Za-z]+\d[A-Za-z\d]*/g, '<id>'],
  [/(\(node:|\w\[|^==|' \(|line: +)\d{2,7}(?=[\])=]| (?:Segm|Abort|Killed|Bus|Floating|Illegal))/g, '$1<id>'],
];

const TEMP_PATH =
  /(?:(?:\/private)?\/(?:(?:var\/|\.)?tmp|var\/folders\/[^/\s]+\/[^/\s]+\/T)|\\Temp)[/\\]([^\s'"`):,]+)/g;
const FILE_NAME = /^(?!\.?tmp)[\w.-]+\.[a-z]{1,5}$/;
/** A name that someone chose, and not `mktemp` or its kin. */
const CHOSEN_NAME = /^(?!tmp\.?\w{6}|cc\w{6}\.)[a-z_]+(?:[-_][a-z]+)*\d?\.[a-z]{1,5}$/;
const ASSERTION =
  /assert|\bexpected\b.*\b(?:to|but|got)\b|\bwant(?:ed)?\b|mismatch|should be|^(?:expected|received|actual|got|left|right)\b.*:|^[-+] | [!=]==? /i;
const LOG_TIME = /^\[?\d[\d/:.,TZ +-]{7,32}(?=\W{0,3}[A-Za-z]{3})/;

/** A line without its times, durations, ids, addresses, temporary paths, seeds, spinners and positions. */
export function normaliseLine(line: string): string {
  let text = line.replace(TEMP_PATH, maskTempPath);
  if (/\d/.test(text)) {
    text = applyMasks(ALWAYS, keepMeasurements(text));
    text = ASSERTION.test(text) ? maskLogPrefix(text) : applyMasks(OUTSIDE_ASSERTIONS, text);
  }
  return text
    .replace(/[\s⠀-⣿]+/g, ' ')
    .replace(/\^+/g, '^')
    .trim();
}

/** A time or size compared with a limit is the value under test. Bracketing its unit keeps it from being masked. */
function keepMeasurements(line: string): string {
  const text = line.toLowerCase();
  const has = (...words: string[]): boolean => words.some((word) => text.includes(word));
  const hasBound = has('limit', 'budget', 'threshold', 'exceeds', 'be under', 'at most', 'too slow', 'too large');
  const isMeasured = hasBound && !has('rate', 'retry', 'time', 'memory');
  return isMeasured ? line.replace(/(\d) ?(m?s|[kKMG]i?B)\b/g, '$1 [$2]') : line;
}

function applyMasks(masks: Mask[], line: string): string {
  return masks.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), line);
}

/** What stands before an assertion's own words, such as a log's time, is no value of it. */
function maskLogPrefix(line: string): string {
  const start = Math.max(LOG_TIME.exec(line)?.[0].length ?? 0, line.search(/assert|expected|mismatch/i));
  return applyMasks(OUTSIDE_ASSERTIONS, line.slice(0, start)) + line.slice(start);
}

/** A file's own name is kept: a whole project may lie in a temporary folder. */
function maskTempPath(_: string, inside: string): string {
  const names = inside.split(/[/\\]/);
  const name = names.at(-1) ?? '';
  return (names.length > 1 ? FILE_NAME : CHOSEN_NAME).test(name) ? `<temp>/${name}` : '<temp>';
}
