import { basename } from 'node:path';
import { UserError } from '../../config/index.ts';
import { oneLine } from '../../text/index.ts';
import { readFrontMatter } from './front-matter.ts';
import { describeFinding, type Lesson, type LintFinding, MAX_LESSON_BYTES, SECTIONS, toLessonName } from './lesson.ts';
import { type Outline, outlineOf, sectionText, textOf } from './outline.ts';

export const MAX_DESCRIPTION_LENGTH = 120;

export interface LessonReading {
  /** Absent exactly when there are faults. */
  lesson?: Lesson;
  faults: LintFinding[];
  triggerLines?: Map<string, number>;
}

/** Never throws. The file's name stands in for a missing `name`. */
export function readLesson(text: string, file = ''): LessonReading {
  if (Buffer.byteLength(text) > MAX_LESSON_BYTES) return refused(`a lesson is at most ${MAX_LESSON_BYTES} bytes`);
  const outline = outlineOf(text);
  if (!outline.frontMatter) return refused(withoutFrontMatter(text, outline));
  const { values, unknownKeys, faults, triggerLines } = readFrontMatter(outline.frontMatter);
  const name = values.name || toLessonName(basename(file).replace(/\.\w+$/, ''));
  if (!name && faults.length === 0) faults.push({ line: 1, rule: 'format', message: 'there is no `name`' });
  faults.push(...missingSections(outline));
  if (!values.when || faults.length > 0) return { faults };

  const body = bodyOf(outline, unknownKeys);
  const description = values.description ?? oneLine(body.fix, MAX_DESCRIPTION_LENGTH);
  return { lesson: { ...values, name, description, when: values.when, ...body }, faults, triggerLines };
}

/** Throws a `UserError` that names each fault and its line. */
export function parseLesson(text: string, file?: string): Lesson {
  const { lesson, faults } = readLesson(text, file);
  if (lesson) return lesson;
  throw new UserError(faults.map((fault) => (file ? `${file}: ` : '') + describeFinding(fault)).join('\n'));
}

export function bodyOf(
  outline: Outline,
  keys: Record<string, unknown> = {},
): Pick<Lesson, (typeof SECTIONS)[number] | 'extra'> {
  const body: ReturnType<typeof bodyOf> = { fix: '', evidence: '' };
  for (const name of SECTIONS) {
    const text = sectionText(outline, name);
    if (text) body[name] = text;
  }
  const preamble = textOf(outline.preamble);
  const sections = outline.sections
    .filter(({ known }) => !SECTIONS.some((name) => name === known))
    .map(({ heading, lines }) => ({ heading, text: textOf(lines) }));
  if (preamble || sections.length > 0 || Object.keys(keys).length > 0) body.extra = { keys, preamble, sections };
  return body;
}

export function missingSections(outline: Outline, titles = { fix: 'Fix', evidence: 'Evidence' }): LintFinding[] {
  const last = outline.sections.at(-1)?.lines.at(-1) ?? outline.preamble.at(-1);
  const isFenceOpen = last?.fence && !/^\s*(?:```|~~~)/.test(last.text);
  const cause = isFenceOpen ? `; the code block opened on line ${last.fence} is never closed` : '';
  return (['fix', 'evidence'] as const)
    .filter((name) => !sectionText(outline, name))
    .map((name) => {
      const empty = outline.sections.find(({ known }) => known === name);
      const message = `the section "${titles[name]}" is ${empty ? 'empty' : `missing${cause}`}`;
      return { line: empty?.line ?? last?.number ?? 1, rule: 'missing-section', message };
    });
}

function withoutFrontMatter(text: string, { sections }: Outline): string {
  if (text.trim() === '') return 'the file is empty';
  if (text.trimStart().startsWith('---')) return 'the front matter has no closing `---` line';
  return sections.some(({ known }) => known === 'trigger')
    ? 'there is no front matter; `unloop lessons add FILE` converts a plain Markdown lesson'
    : 'there is no front matter: a lesson starts with a `---` line, then `name` and `when`';
}

function refused(message: string): LessonReading {
  return { faults: [{ line: 1, rule: 'format', message }] };
}
