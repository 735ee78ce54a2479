import { scanWord } from './word.ts';

/** What follows a command. The end of a line or of the text counts as `;`. */
export type Joint = ';' | '&&' | '||' | '|' | '&';

/** A simple command as written, before its variables and wrappers are understood. */
export interface Statement {
  /** From its first word to its last word or redirect, with quotes. */
  text: string;
  words: string[];
  /** Targets of `>` and `>>`. */
  writes: string[];
  /** A heredoc's or here-string's text, or the name of the file after `<`. */
  input?: string;
  joint: Joint;
  /** How many subshells enclose it. */
  depth: number;
}

interface Heredoc {
  statement: Statement;
  delimiter: string;
}

const BLANK = /(?:[^\S\n]|\\\r?\n){1,256}|#[^\n]*/y;
const REDIRECT = /(?:\d|&)?(<<<|<<-?|>>|>\||[<>]&|<>|[<>](?!\())[ \t]{0,256}/y;
const OPERATOR = /&&|\|\||\|&?|[;&\n()]/y;

/** Splits a shell line into its simple commands. It accepts any text, and reads it once. */
export function parseStatements(line: string): Statement[] {
  const statements: Statement[] = [];
  let heredocs: Heredoc[] = [];
  let open: Statement | undefined;
  let openedAt = 0;
  let depth = 0;
  let position = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = position;
    const match = pattern.exec(line);
    if (match) position = pattern.lastIndex;
    return match;
  };

  while (position < line.length) {
    if (take(BLANK)) continue;
    const start = position;
    const redirect = take(REDIRECT)?.[1];
    const operator = redirect ? undefined : take(OPERATOR)?.[0];
    if (operator) {
      const last = statements.at(-1);
      if (operator === '(') depth++;
      else if (operator === ')') depth = Math.max(0, depth - 1);
      else if (last && operator !== '\n' && operator !== ';')
        last.joint = operator === '|&' ? '|' : (operator as Joint);
      if (operator === '\n') {
        position = readHeredocs(line, position, heredocs);
        heredocs = [];
      }
      open = undefined;
      continue;
    }
    if (!open) {
      open = { text: '', words: [], writes: [], joint: ';', depth };
      openedAt = start;
      statements.push(open);
    }
    const { text, end } = scanWord(line, position);
    position = Math.max(end, start + 1);
    open.text = line.slice(openedAt, position);
    if (!redirect) open.words.push(text);
    else if (redirect === '<<' || redirect === '<<-') heredocs.push({ statement: open, delimiter: text });
    else if (redirect === '<' || redirect === '<<<') open.input = text;
    else if (redirect.startsWith('>') && !(redirect === '>&' && /^[\d-]$/.test(text))) open.writes.push(text);
  }
  return statements;
}

function readHeredocs(line: string, start: number, heredocs: Heredoc[]): number {
  let position = start;
  for (const { statement, delimiter } of heredocs) {
    const bodyStart = position;
    let bodyEnd = line.length;
    while (position < line.length && bodyEnd === line.length) {
      const lineEnd = line.indexOf('\n', position) + 1 || line.length;
      if (line.slice(position, lineEnd).trim() === delimiter) bodyEnd = position;
      position = lineEnd;
    }
    statement.input = line.slice(bodyStart, bodyEnd);
  }
  return position;
}
