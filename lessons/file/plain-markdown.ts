import { basename } from 'node:path';
import { oneLine } from '../../text/index.ts';
import { readDate } from './dates.ts';
import { dateOf, readFrontMatter } from './front-matter.ts';
import { type Lesson, type LintFinding, toLessonName } from './lesson.ts';
import { type Outline, outlineOf, sectionText } from './outline.ts';
import { bodyOf, MAX_DESCRIPTION_LENGTH, missingSections } from './parse.ts';
import { readProseTrigger } from './prose-trigger.ts';

/** People add where or how: "Verified on 1 June 2026 with Node 20". */
const DATE_IN_SENTENCE =
  /\b\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\b(?:\d\d?\w{0,2} (?:of )?[a-z]{3,9}|[a-z]{3,9}\.? \d\d?\w{0,2}),? \d{4}\b/i;

export interface Imported {
  /** Absent exactly when there are faults. */
  lesson?: Lesson;
  faults: LintFinding[];
  triggerLine: number;
  /** The Trigger section quoted nothing, so its own wording became the phrase to look for. */
  isTriggerProse: boolean;
}

/** Undefined for a text that is not a plain Markdown lesson: one with a Trigger heading and no `when`. */
export function importPlainLesson(text: string, file: string): Imported | undefined {
  const outline = outlineOf(text);
  const { frontMatter } = outline;
  const [section, second] = outline.sections.filter(({ known }) => known === 'trigger');
  if (!section || /^\s*["']?when["']?\s*:/im.test(frontMatter?.yaml ?? '')) return undefined;
  const faults = missingSections(outline, { fix: 'Preferred Procedure', evidence: 'Validation Evidence' });
  const prose = sectionText(outline, 'trigger');
  if (!prose) faults.push({ line: section.line, rule: 'missing-section', message: 'the section "Trigger" is empty' });
  if (second) {
    faults.push({ line: second.line, rule: 'format', message: 'a second "Trigger": give each lesson its own file' });
  }
  const verified = verifiedOf(outline, faults);
  const { when, isGuess } = readProseTrigger(section.lines);
  const imported = { faults, triggerLine: section.line, isTriggerProse: isGuess };
  if (!prose || faults.length > 0) return imported;

  const given = frontMatter && readFrontMatter(frontMatter).values;
  const title = outline.preamble.find((line) => line.text.trim())?.text.replace(/^[#\s]+(?:lesson:\s*)?/i, '');
  const lesson: Lesson = {
    name: given?.name || toLessonName(title ?? '') || toLessonName(basename(file).replace(/\.\w+$/, '')),
    description: oneLine(given?.description || title || prose, MAX_DESCRIPTION_LENGTH),
    when,
    verified: verified ?? given?.verified,
    ...bodyOf(outline),
  };
  if (lesson.extra) {
    // A date that stands alone is now in the front matter, and would only go stale in a second place.
    const sections = lesson.extra.sections.filter(({ text }) => readDate(text).length !== 1 || text.includes('\n'));
    if (frontMatter)
      sections.push({ heading: 'Imported front matter', text: `\`\`\`yaml\n${frontMatter.yaml}\n\`\`\`` });
    lesson.extra.sections = sections;
  }
  return { ...imported, lesson };
}

function verifiedOf(outline: Outline, faults: LintFinding[]): string | undefined {
  const line = outline.sections.find(({ known }) => known === 'verified')?.lines.find(({ text }) => text.trim());
  // "Unknown" and "never" are no dates gone wrong.
  if (!line || !/\d/.test(line.text)) return undefined;
  const text = line.text.slice(0, 200).replace(/^[-+\s]+|[`*_]/g, '');
  const spelling = DATE_IN_SENTENCE.exec(text)?.[0] ?? text;
  return dateOf(spelling, (message) => void faults.push({ line: line.number, rule: 'format', message }));
}
