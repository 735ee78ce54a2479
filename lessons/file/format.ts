import { Document, isMap, isScalar, isSeq, type Node, parseDocument } from 'yaml';
import { UserError } from '../../config/errors.ts';
import { type FrontMatter, type Lesson, SECTIONS, type Trigger } from '../lesson.ts';
import { markFences, outlineOf } from './outline.ts';

const YAML_STYLE = { lineWidth: 0, flowCollectionPadding: false };

export function formatLesson(lesson: Lesson): string {
  const { name, description, when, verified, origin, proof, pinned, promoted, extra } = lesson;
  const document = new Document({ name, description, when, verified, origin, proof, pinned, promoted, ...extra?.keys });
  setKey(document, 'when', when);
  const sections = [
    ...SECTIONS.map((key) => ({ heading: key.charAt(0).toUpperCase() + key.slice(1), text: lesson[key] ?? '' })),
    ...(extra?.sections ?? []),
  ].flatMap(({ heading, text }) => (text.trim() ? `## ${heading}\n${contained(text)}` : []));
  return `---\n${document.toString(YAML_STYLE)}---\n${[extra?.preamble, ...sections].filter(Boolean).join('\n\n')}\n`;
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
  else document.set(spelling, typeof value === 'object' ? triggerNode(document, value) : value);
}

function triggerNode(document: Document, trigger: Trigger): Node {
  const lists = document.createNode(Object.fromEntries(Object.entries(trigger).filter(([, list]) => list.length > 0)));
  for (const { value: list } of isMap(lists) ? lists.items : []) {
    if (!isSeq(list)) continue;
    list.flow = true;
    for (const item of list.items) if (isScalar(item)) item.type = 'QUOTE_DOUBLE';
  }
  return lists;
}

/** A section's own headings are put a level down, so that they do not end it. */
function contained(text: string): string {
  return markFences(text.trimEnd().split('\n'))
    .map((line) => (line.fence ? line.text : line.text.replace(/^ {0,3}##(?!#)/, '###')))
    .join('\n');
}
