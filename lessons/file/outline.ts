import { type MarkdownLine, markFences } from '../../text/index.ts';
import type { SectionName } from './lesson.ts';

/** The last two stand in for front matter in a plain Markdown lesson. */
export type KnownHeading = SectionName | 'trigger' | 'verified';

const HEADINGS = new Map<string, KnownHeading>([
  ['fix', 'fix'],
  ['preferred procedure', 'fix'],
  ['avoid', 'avoid'],
  ['failed attempts to avoid', 'avoid'],
  ['facts', 'facts'],
  ['verified facts', 'facts'],
  ['evidence', 'evidence'],
  ['validation evidence', 'evidence'],
  ['drift', 'drift'],
  ['drift risk', 'drift'],
  ['scope', 'scope'],
  ['trigger', 'trigger'],
  ['last verified', 'verified'],
]);

export interface LessonSection {
  heading: string;
  known?: KnownHeading;
  line: number;
  lines: MarkdownLine[];
}

/** A lesson file taken apart, without reading its YAML. */
export interface Outline {
  /** Without its two `---` lines. */
  frontMatter?: { yaml: string; firstLine: number; lineCount: number };
  preamble: MarkdownLine[];
  sections: LessonSection[];
}

export function outlineOf(text: string): Outline {
  const rows = text
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/[\u00a0\u202f]/g, ' ')
    .split('\n');
  const open = rows.findIndex((row) => row.trim() !== '');
  const close =
    rows[open]?.trim() === '---' ? rows.findIndex((row, index) => index > open && /^(?:---|\.\.\.)\s*$/.test(row)) : -1;
  const body = splitSections(markFences(rows.slice(close + 1), close + 2));
  if (close < 0) return body;
  // YAML forbids tabs as indentation, and editors supply them.
  const yaml = rows
    .slice(open + 1, close)
    .map((row) => row.replace(/^[ \t]+/, (indent) => indent.replaceAll('\t', '  ')));
  return { ...body, frontMatter: { yaml: yaml.join('\n'), firstLine: open + 2, lineCount: yaml.length } };
}

/** A section's text; that of all of them, when a heading is repeated. */
export function sectionText({ sections }: Outline, known: KnownHeading): string | undefined {
  const parts = sections.filter((section) => section.known === known).map(({ lines }) => textOf(lines));
  return parts.filter(Boolean).join('\n\n') || undefined;
}

export function textOf(lines: readonly MarkdownLine[]): string {
  return lines
    .map(({ text }) => text.trimEnd())
    .join('\n')
    .replace(/^\n+/, '')
    .trimEnd();
}

function splitSections(lines: readonly MarkdownLine[]): Outline {
  const outline: Outline = { preamble: [], sections: [] };
  let level: number | undefined;
  let underline: MarkdownLine | undefined;
  for (const [index, line] of lines.entries()) {
    if (line === underline) continue;
    const heading = line.fence ? undefined : headingAt(line.text, lines[index + 1]?.text ?? '');
    const known = heading && knownAs(heading.title);
    // Under a real heading, a line such as "Fix: …" is part of its text.
    const labelled = level || line.fence ? undefined : labelledSection(line);
    // Another level is a subheading, or a shell comment that nobody fenced: both belong to the section.
    if (heading && (known || (heading.level === level && level > 0))) {
      level = heading.level;
      if (heading.isUnderlined) underline = lines[index + 1];
      outline.sections.push({ heading: heading.title, known, line: line.number, lines: [] });
    } else if (labelled) {
      level = 0;
      outline.sections.push(labelled);
    } else {
      (outline.sections.at(-1)?.lines ?? outline.preamble).push(line);
    }
  }
  return outline;
}

function knownAs(title: string): KnownHeading | undefined {
  return HEADINGS.get(title.toLowerCase().replace(/\s+/g, ' '));
}

/** A section that starts on its label's line: `**Fix:** Run …`, or `- Fix: Run …`. */
function labelledSection(line: MarkdownLine): LessonSection | undefined {
  const [label, heading = ''] = /^(?:[-*+] )?[*_]{0,2}([a-z ]{3,30})[*_]{0,2}:[*_]{0,2}(?: |$)/i.exec(line.text) ?? [];
  const known = knownAs(heading);
  return known && { heading, known, line: line.number, lines: [{ ...line, text: line.text.slice(label?.length) }] };
}

/** Level 0 is a line that only looks like a heading, such as `**Fix**` or `Fix:`. */
function headingAt(row: string, next: string): { title: string; level: number; isUnderlined?: boolean } | undefined {
  if (row.length > 200 || /^(?: {4}|\t)/.test(row)) return undefined;
  const text = row.trim();
  const title = text.replace(/^[#*_\s]+(?:\d+\.\s)?|(?<![#*_:\s])[#*_:\s]+$/g, '');
  const hashes = /^#{1,6}(?!#)/.exec(text)?.[0];
  if (!title) return undefined;
  if (hashes) return { title, level: hashes.length };
  if (/^(?:={3,}|-{3,})\s*$/.test(next) && /^[a-z ]+$/i.test(text)) {
    return { title, level: next.startsWith('=') ? 1 : 2, isUnderlined: true };
  }
  return /^\*\*|^__|:$/.test(text) ? { title, level: 0 } : undefined;
}
