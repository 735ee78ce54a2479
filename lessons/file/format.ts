import { isDeepStrictEqual } from 'node:util';
import { Document, isMap, isScalar, isSeq, type Node, parseDocument, Scalar } from 'yaml';
import { UserError } from '../../config/index.ts';
import { markFences } from '../../text/index.ts';
import { KEYS } from './front-matter.ts';
import { type FrontMatter, type Lesson, SECTIONS, type StoredLesson, type Trigger } from './lesson.ts';
import { outlineOf } from './outline.ts';

const YAML_STYLE = { lineWidth: 0, flowCollectionPadding: false };

export function formatLesson(lesson: Lesson): string {
  const document = new Document({
    ...Object.fromEntries(KEYS.map((key) => [key, lesson[key]])),
    ...lesson.extra?.keys,
  });
  setKey(document, 'when', lesson.when);
  if (lesson.unless) setKey(document, 'unless', lesson.unless);
  return `---\n${document.toString(YAML_STYLE)}---\n${formatBody(lesson)}`;
}

/** The file with only what differs written anew, so that its owner's comments and layout stay. */
export function rewriteLesson(old: StoredLesson, lesson: Lesson): string {
  const changed = KEYS.filter((key) => !isDeepStrictEqual(old[key], lesson[key]));
  // `unless` may have been written inside `when`, so the two are written together.
  if (old.unless && (changed.includes('when') || changed.includes('unless'))) changed.push('when', 'unless');
  const text = changed.reduce((before, key) => setFrontMatterKey(before, key, lesson[key]), old.text);
  const { frontMatter } = outlineOf(text);
  if (!frontMatter || formatBody(old) === formatBody(lesson)) return text;
  return [...text.split('\n').slice(0, frontMatter.firstLine + frontMatter.lineCount), formatBody(lesson)].join('\n');
}

function formatBody(lesson: Lesson): string {
  const sections = [
    ...SECTIONS.map((key) => ({ heading: key.charAt(0).toUpperCase() + key.slice(1), text: lesson[key] ?? '' })),
    ...(lesson.extra?.sections ?? []),
  ].flatMap(({ heading, text }) => (text.trim() ? `## ${heading}\n${contained(text)}` : []));
  return `${[lesson.extra?.preamble, ...sections].filter(Boolean).join('\n\n')}\n`;
}

/** Sets one key, or removes it when the value is undefined. Other keys, comments and the body stay. */
export function setFrontMatterKey<Key extends keyof FrontMatter>(
  text: string,
  key: Key,
  value: FrontMatter[Key] | undefined,
): string {
  const { frontMatter } = outlineOf(text);
  const document = parseDocument(frontMatter?.yaml ?? '');
  if (!frontMatter || document.errors.length > 0 || !isMap(document.contents)) {
    throw new UserError(`Cannot set \`${key}\`: the lesson's front matter is not valid YAML`);
  }
  setKey(document, key, value);
  const rows = text.split(/\r\n?|\n/);
  rows.splice(frontMatter.firstLine - 1, frontMatter.lineCount, ...document.toString(YAML_STYLE).trimEnd().split('\n'));
  return rows.join(text.includes('\r\n') ? '\r\n' : '\n');
}

function setKey(document: Document, key: string, value: FrontMatter[keyof FrontMatter]): void {
  const pairs = isMap(document.contents) ? document.contents.items : [];
  const spelling = pairs.find((pair) => String(pair.key).toLowerCase() === key)?.key ?? key;
  if (value === undefined) document.delete(spelling);
  else if (typeof value !== 'object') document.set(spelling, value);
  else if (Array.isArray(value)) document.set(spelling, listNode(document, value));
  else if (!extendTrigger(document.get(spelling), value)) document.set(spelling, triggerNode(document, value));
}

/** Adds to the lists that are there, which keeps their comments. False when the trigger does more than grow. */
function extendTrigger(node: unknown, trigger: Trigger): boolean {
  const lists = Object.entries(trigger).filter(([, entries]) => entries.length > 0);
  if (!isMap(node) || node.items.length !== lists.length) return false;
  return lists.every(([key, entries]: [string, string[]]) => {
    const list = node.get(key);
    if (!isSeq(list) || !list.items.every((item, index) => isScalar(item) && item.source === entries[index]))
      return false;
    for (const entry of entries.slice(list.items.length)) list.add(quoted(entry));
    return true;
  });
}

function quoted(text: string): Scalar {
  return Object.assign(new Scalar(text), { type: Scalar.QUOTE_DOUBLE });
}

function listNode(document: Document, entries: readonly string[]): Node {
  return document.createNode(entries.map(quoted), { flow: true });
}

function triggerNode(document: Document, trigger: Trigger): Node {
  const lists = Object.entries(trigger)
    .filter(([, entries]) => entries.length > 0)
    .map(([key, entries]) => [key, listNode(document, entries)]);
  return document.createNode(Object.fromEntries(lists));
}

/** A section's own headings are put a level down, so that they do not end it. */
function contained(text: string): string {
  return markFences(text.trimEnd().split('\n'))
    .map((line) => (line.fence ? line.text : line.text.replace(/^ {0,3}##(?!#)/, '###')))
    .join('\n');
}
