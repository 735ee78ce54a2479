export interface Scanned {
  text: string;
  /** The position just after it. */
  end: number;
}

/** Stands for a `$` that quoting has made literal, until variables are expanded. */
export const LITERAL_DOLLAR = '\u{f024}';

const PLAIN = /[^\s;&|()<>'"\\$`]+/y;
const PLAIN_IN_QUOTES = /[^"\\$`]+/y;
const ENDS_WORD = /[\s;&|()<>]/;
const ESCAPABLE = /[\s;&|()<>'"\\`*?[\]{}!#~]/;
const HEREDOC_START = /<<-?[ \t]{0,8}['"]?(\w{1,64})/y;

/** One word without its quotes. Substitutions stay as written, and a quote left open runs to the end. */
export function scanWord(line: string, start: number): Scanned {
  let text = '';
  let end = start;
  while (end < line.length) {
    const part = plainAt(PLAIN, line, end) ?? specialAt(line, end);
    if (!part) break;
    text += part.text;
    end = part.end;
  }
  return { text, end };
}

function plainAt(pattern: RegExp, line: string, start: number): Scanned | undefined {
  pattern.lastIndex = start;
  return pattern.test(line) ? { text: line.slice(start, pattern.lastIndex), end: pattern.lastIndex } : undefined;
}

function specialAt(line: string, start: number): Scanned | undefined {
  const char = line.charAt(start);
  const next = line.charAt(start + 1);
  if (char === "'") return singleQuoted(line, start + 1);
  if (char === '"') return doubleQuoted(line, start + 1);
  if (char === '\\') return escaped(next, start, ESCAPABLE);
  if (char === '$' && next === "'") return singleQuoted(line, start + 2, true);
  if ((char === '<' || char === '>') && next === '(') return substitution(line, start);
  return ENDS_WORD.test(char) ? undefined : expansion(line, start);
}

function singleQuoted(line: string, start: number, hasEscapes = false): Scanned {
  let close = start;
  while (close < line.length && line[close] !== "'") close += hasEscapes && line[close] === '\\' ? 2 : 1;
  return { text: line.slice(start, close).replaceAll('$', LITERAL_DOLLAR), end: close + 1 };
}

function doubleQuoted(line: string, start: number): Scanned {
  let text = '';
  let end = start;
  while (end < line.length && line[end] !== '"') {
    const part =
      plainAt(PLAIN_IN_QUOTES, line, end) ??
      (line[end] === '\\' ? escaped(line.charAt(end + 1), end, /["\\`]/) : expansion(line, end));
    text += part.text;
    end = part.end;
  }
  return { text, end: end + 1 };
}

/** A backslash before an ordinary character is kept, as in a Windows path. */
function escaped(char: string, start: number, escapable: RegExp): Scanned {
  const end = start + 2;
  if (char === '\n') return { text: '', end };
  if (char === '$') return { text: LITERAL_DOLLAR, end };
  return { text: escapable.test(char) ? char : `\\${char}`, end };
}

function expansion(line: string, start: number): Scanned {
  if (line.startsWith('$(', start)) return substitution(line, start);
  const closer = line[start] === '`' ? '`' : line.startsWith('${', start) ? '}' : undefined;
  const end = closer ? after(line, closer, start + 1) : start + 1;
  return { text: line.slice(start, end), end };
}

function substitution(line: string, start: number): Scanned {
  let end = start + 2;
  for (let depth = 1; depth > 0 && end < line.length; ) {
    const char = line.charAt(end);
    HEREDOC_START.lastIndex = end;
    const delimiter = char === '<' ? HEREDOC_START.exec(line)?.[1] : undefined;
    if (char === '(') depth++;
    if (char === ')') depth--;
    if (delimiter && !/^\d/.test(delimiter)) end = after(line, `\n${delimiter}`, end);
    else if (char === "'" || char === '"') end = after(line, char, end + 1);
    else end += char === '\\' ? 2 : 1;
  }
  return { text: line.slice(start, end), end };
}

function after(line: string, closer: string, start: number): number {
  const found = line.indexOf(closer, start);
  return found < 0 ? line.length : found + closer.length;
}
