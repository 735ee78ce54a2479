import { isDeepStrictEqual } from 'node:util';
import type { Node } from 'jsonc-parser';
import { UserError } from '../../config/index.ts';
import { commaAfter, endOf, interior, type JsonPath, nodeAt, valueAt } from './json-tree.ts';
import { lineEnding, splice } from './lines.ts';

// jsonc-parser's own `modify` reformats the neighbours of what it adds. These edits touch no other byte,
// and removing is the exact reverse of adding.

/** Makes any missing objects on the way. */
export function setValue(text: string, path: JsonPath, value: unknown): string {
  if (!nodeAt(text, [])) return setValue(withRoot(text), path, value);
  const node = nodeAt(text, path);
  if (node) return isDeepStrictEqual(valueAt(text, path), value) ? text : replace(text, node, value);
  const key = String(path.at(-1));
  const parentPath = path.slice(0, -1);
  const parent = nodeAt(text, parentPath);
  if (!parent) return setValue(text, parentPath, { [key]: value });
  if (parent.type !== 'object') throw wrongType(text, parent, parentPath, 'an object');
  return insert(text, parent, value, key);
}

export function appendItem(text: string, path: JsonPath, value: unknown): string {
  const list = nodeAt(text, path);
  if (!list) return setValue(text, path, [value]);
  if (list.type !== 'array') throw wrongType(text, list, path, 'a list');
  return insert(text, list, value);
}

/** Also removes the containers that this empties, but for those that `original` had. */
export function removeValue(text: string, path: JsonPath, original: string): string {
  const node = nodeAt(text, path);
  if (!node) return text;
  const rest = removeMember(text, node.parent?.type === 'property' ? node.parent : node);
  const parentPath = path.slice(0, -1);
  const parent = nodeAt(rest, parentPath);
  if (!parent || interior(rest, parent).trim() !== '') return rest;
  const before = nodeAt(original, parentPath);
  if (before) {
    const blank = before.type === parent.type && before.children?.length === 0 ? interior(original, before) : '';
    return splice(rest, parent.offset + 1, endOf(parent) - 1, blank.trim() === '' ? blank : '');
  }
  if (parentPath.length > 0) return removeValue(rest, parentPath, original);
  const emptied = splice(rest, parent.offset, endOf(parent), '{}');
  return emptied === withRoot(original) ? original : emptied;
}

function withRoot(text: string): string {
  const eol = lineEnding(text);
  return `${text}${text === '' || text.endsWith('\n') ? '' : eol}{}${eol}`;
}

function replace(text: string, node: Node, value: unknown): string {
  const json = isPretty(text) ? pretty(text, value, indentAt(text, node.offset)) : JSON.stringify(value);
  return splice(text, node.offset, endOf(node), json);
}

function insert(text: string, container: Node, value: unknown, key?: string): string {
  const close = endOf(container) - 1;
  const inside = interior(text, container);
  const tail = inside.slice(inside.trimEnd().length);
  const lineBreak = tail.search(/\r?\n/);
  const outer = lineEnding(text) + indentAt(text, container.offset);
  if (lineBreak < 0 && inside.trim() === '' && (!container.parent || isPretty(text))) {
    const opened = splice(text, container.offset + 1, close, outer);
    return insert(opened, { ...container, length: outer.length + 2 }, value, key);
  }
  const last = container.children?.at(-1);
  const label = key === undefined ? '' : `${JSON.stringify(key)}:`;
  const ownIndent = last && text.slice(container.offset, last.offset).includes('\n');
  const indent = ownIndent ? indentAt(text, last.offset) : indentAt(text, container.offset) + indentUnit(text);
  const member =
    lineBreak < 0
      ? label + JSON.stringify(value)
      : lineEnding(text) + indent + (label && `${label} `) + pretty(text, value, indent);
  const at = close - tail.length + Math.max(lineBreak, 0);
  if (!last) return splice(text, at, at, member);
  if (commaAfter(text, last) !== undefined) return splice(text, at, at, `${member},`);
  return splice(splice(text, at, at, member), endOf(last), endOf(last), ',');
}

function removeMember(text: string, member: Node): string {
  const siblings = member.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const ownComma = commaAfter(text, member);
  const comma = ownComma ?? (previous && commaAfter(text, previous));
  const rest = comma === undefined ? text : splice(text, comma, comma + 1);
  const offset = member.offset - (comma !== undefined && comma < member.offset ? 1 : 0);
  const end = offset + member.length;
  const lineStart = rest.lastIndexOf('\n', offset) + 1;
  const hasOwnLines =
    lineStart > 0 && rest.slice(lineStart, offset).trim() === '' && /^[ \t]*\r?\n/.test(rest.slice(end));
  return splice(rest, hasOwnLines ? lineStart - (rest[lineStart - 2] === '\r' ? 2 : 1) : offset, end);
}

function isPretty(text: string): boolean {
  return text.trim().includes('\n');
}

function pretty(text: string, value: unknown, indent: string): string {
  return JSON.stringify(value, null, indentUnit(text)).replaceAll('\n', lineEnding(text) + indent);
}

function indentUnit(text: string): string {
  return /\n([ \t]+)"/.exec(text)?.[1] ?? '  ';
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}

function wrongType(text: string, node: Node, path: JsonPath, expected: string): UserError {
  const line = text.slice(0, node.offset).split('\n').length;
  return new UserError(`line ${line}: ${path.join('.') || 'the file'} should be ${expected}`);
}
