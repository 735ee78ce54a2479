import { markFences } from '../../text/index.ts';
import { outlineOf, promotedBlock } from '../file/index.ts';

export interface MarkdownSection {
  heading: string;
  level: number;
  /** Its own lines, without those of its subsections. */
  body: string;
  /** The index of the line after them. */
  end: number;
}

export function sectionsOf(text: string): MarkdownSection[] {
  const lines = markFences(text.split('\n'), 0);
  const headings = lines.filter(({ text: line, fence }) => fence === undefined && /^#{1,6}[ \t]/.test(line));
  return headings.map(({ number, text: line }, index) => {
    const rows = lines.slice(number + 1, headings[index + 1]?.number).map((one) => one.text);
    // A marker just above the next heading belongs to that section.
    while (/^\s*$|^<!-- unloop:/.test(rows.at(-1) ?? 'none')) rows.pop();
    const level = line.search(/[^#]/);
    return { heading: line.slice(level).trim(), level, body: rows.join('\n'), end: number + 1 + rows.length };
  });
}

export function addedToSection(text: string, { end }: MarkdownSection, addition: string): string {
  const lines = text.split('\n');
  const gap = lines[end] === '' ? [] : [''];
  return [...lines.slice(0, end), '', addition, ...gap, ...lines.slice(end)].join('\n');
}

export function appended(text: string | undefined, addition: string, gap = '\n'): string {
  if (!text?.trim()) return `${addition}\n`;
  return `${text}${text.endsWith('\n') ? '' : '\n'}${text.endsWith('\n\n') ? '' : gap}${addition}\n`;
}

/** What the marked block of this name holds. Undefined when there is none. */
export function promotedText(text: string, name: string): string | undefined {
  const [opening = '', closing = ''] = promotedBlock(name, '\0').split('\0');
  const start = text.indexOf(opening);
  const end = text.indexOf(closing, start);
  return start < 0 || end < 0 ? undefined : text.slice(start + opening.length, end);
}

/** The text with a marked block's content renewed, under the heading that it had. Undefined when it has no such block. */
export function withBlockRenewed(text: string, name: string, content: string): string | undefined {
  const old = promotedText(text, name);
  if (old === undefined) return undefined;
  const heading = content.startsWith('#') ? '' : (/^#{1,6} .*\n\n/.exec(old)?.[0] ?? '');
  return text.replace(promotedBlock(name, old), () => promotedBlock(name, heading + content));
}

/** A file's front matter, with its fences, and the rest. */
export function splitFrontMatter(text: string): [head: string, body: string] {
  const { frontMatter } = outlineOf(text);
  if (!frontMatter) return ['', text];
  const lines = text.split('\n');
  const end = frontMatter.firstLine + frontMatter.lineCount;
  return [`${lines.slice(0, end).join('\n')}\n`, lines.slice(end).join('\n')];
}

/** Text that stays text in an instruction file: it imports nothing, and neither opens nor closes a comment. */
export function inert(text: string): string {
  const outsideCode = (line: string): string =>
    line.replace(/`[^`]*`|(?<![\p{L}\p{N}])@[^\s`]+/gu, (part) => (part.startsWith('@') ? `\`${part}\`` : part));
  const lines = markFences(text.trim().replaceAll('<!--', '<! --').split('\n').concat(''));
  const open = lines.pop()?.fence;
  const closing = open ? (/`+|~+/.exec(lines[open - 1]?.text ?? '') ?? []) : [];
  return [...lines.map(({ text: line, fence }) => (fence ? line : outsideCode(line))), ...closing].join('\n');
}
