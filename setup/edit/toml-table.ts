import { parse, stringify, TomlError } from 'smol-toml';
import { UserError } from '../../config/index.ts';
import { isJsonObject, type JsonObject } from '../../text/index.ts';
import { appendBlock, lineEnding, removeBlock, splice } from './lines.ts';

interface Span {
  start: number;
  end: number;
  isSubtable: boolean;
}

export function parseToml(text: string): JsonObject {
  try {
    return structuredClone(parse(text, { integersAsBigInt: 'asNeeded' }));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The parser's message goes on to quote the file, which may hold secrets.
    const cause = error.message.split('\n')[0]?.replace('Invalid TOML document: ', '');
    throw new UserError(`line ${error.line} is not valid TOML (${cause})`);
  }
}

export function tableAt(text: string, path: readonly string[]): unknown {
  return path.reduce<unknown>((table, key) => (isJsonObject(table) ? table[key] : undefined), parseToml(text));
}

/** `value` holds no tables of its own. Other keys of an existing table, and its subtables, are kept. */
export function setTable(text: string, path: readonly string[], value: JsonObject): string {
  const span = spansOf(text, path).find(({ isSubtable }) => !isSubtable);
  const result = span
    ? splice(text, span.start, span.end, setKeys(text.slice(span.start, span.end), value, lineEnding(text)))
    : appendBlock(text, tableText(path, value));
  if (isToml(result)) return result;
  throw new UserError(`${path[0]} is written inline, so [${path.join('.')}] cannot be added; use --transport command`);
}

export function removeTable(text: string, path: readonly string[]): string {
  return spansOf(text, path).reduceRight((rest, { start, end }) => removeBlock(rest, start, end), text);
}

function tableText(path: readonly string[], value: JsonObject): string {
  return `[${path.join('.')}]\n${stringify(value).trimEnd()}`;
}

function setKeys(table: string, value: JsonObject, eol: string): string {
  return Object.entries(value).reduce((result, [key, item]) => {
    const line = stringify({ [key]: item }).trimEnd();
    const start = result.search(new RegExp(`^[ \\t]*${key}[ \\t]*=`, 'm'));
    if (start < 0) return result + eol + line;
    const lineEnds = [...result.matchAll(/\r?\n|$/g)].map(({ index }) => index);
    const end = lineEnds.find((offset) => offset > start && isToml(result.slice(start, offset)));
    return splice(result, start, end ?? result.length, line);
  }, table);
}

/** A table and its subtables, each without the comments that lead up to the next. Codex moves tables about. */
function spansOf(text: string, path: readonly string[]): Span[] {
  const name = path.join('.');
  const headers = [...text.matchAll(/^[ \t]*\[{1,2}([^\]\r\n]+)\]/gm)];
  // What looks like a header may be inside a string or a list; then the text before it is not a whole document.
  const isReal = ({ index }: RegExpExecArray): boolean => isToml(text.slice(0, index));
  return headers.flatMap((header, position) => {
    const key = header[1]?.replace(/["'\s]/g, '');
    if ((key !== name && !key?.startsWith(`${name}.`)) || !isReal(header)) return [];
    const lines = text.slice(header.index, headers.slice(position + 1).find(isReal)?.index).split('\n');
    const body = lines.slice(0, lines.findLastIndex((line) => /^\s*[^\s#]/.test(line)) + 1).join('\n');
    return [{ start: header.index, end: header.index + body.replace(/\r$/, '').length, isSubtable: key !== name }];
  });
}

function isToml(text: string): boolean {
  try {
    parseToml(text);
    return true;
  } catch {
    return false;
  }
}
