import { basename } from 'node:path';
import { type Finding, type Lesson, type Trigger, toLessonName } from '../lesson.ts';
import { oneLine } from '../plain-text.ts';
import { readDate } from './dates.ts';
import { dateOf } from './front-matter.ts';
import { type Line, type Outline, outlineOf, sectionText } from './outline.ts';
import { bodyOf, MAX_DESCRIPTION_LENGTH, missingSections } from './parse.ts';

const LABEL = /^\**(command|error|symptom|message|output)s?\**:\**\s*/i;
const QUOTED = /`([^`]+)`|"([^"]+)"|“([^”]+)”/g;
const ERROR_WORDS =
  /error|fatal|fail|denied|refused|cannot|can't|could not|unable|not found|no such|no module|no rule|missing|invalid|unknown|exception|timed out/i;
const BEFORE_ERROR =
  /\b(?:(?:fail|exit|die|abort|stop|crash|error)\w* with|says?|prints?|reports?|throws?|shows?|error):?\s*$/i;
const BEFORE_COMMAND = /\b(?:run|runs|running|ran|command|calling|executing):?\s*$/i;
const AFTER_COMMAND = /^\s*(?:fail|exit|die|abort|stop|crash|error|hang|print|say|report|throw|refuse)/i;
const MAX_LINE_LENGTH = 1000;
const MAX_PHRASE_LENGTH = 200;
const MAX_ENTRIES = 10;

export interface Imported {
  /** Absent exactly when there are faults. */
  lesson?: Lesson;
  faults: Finding[];
  triggerLine: number;
  /** The Trigger section quoted nothing, so its own wording became the phrase to look for. */
  isTriggerProse: boolean;
}

/** Undefined for a text that is not a plain Markdown lesson: one with a Trigger heading and no `when`. */
export function importPlainLesson(text: string, file: string): Imported | undefined {
  const outline = outlineOf(text);
  const section = outline.sections.find(({ known }) => known === 'trigger');
  if (!section || /^\s*["']?when["']?\s*:/im.test(outline.frontMatter?.yaml ?? '')) return undefined;
  const faults = missingSections(outline, { fix: 'Preferred Procedure', evidence: 'Validation Evidence' });
  const prose = sectionText(outline, 'trigger');
  if (!prose) faults.push({ line: section.line, rule: 'missing-section', message: 'the section "Trigger" is empty' });
  const verified = verifiedOf(outline, faults);
  const quoted = quotedTrigger(section.lines);
  const isTriggerProse = quoted.commands.length + quoted.errors.length === 0;
  if (!prose || faults.length > 0) return { faults, triggerLine: section.line, isTriggerProse };

  const title = outline.preamble.find((line) => line.text.trim())?.text.replace(/^[#\s]+(?:lesson:\s*)?/i, '');
  const lesson: Lesson = {
    name: toLessonName(title ?? '') || toLessonName(basename(file).replace(/\.\w+$/, '')),
    description: oneLine(title || prose, MAX_DESCRIPTION_LENGTH),
    when: isTriggerProse ? { commands: [], errors: [phraseIn(prose)] } : quoted,
    verified,
    ...bodyOf(outline),
  };
  // A date that stands alone is now in the front matter, and would only go stale in a second place.
  if (lesson.extra)
    lesson.extra.sections = lesson.extra.sections.filter(
      ({ text }) => readDate(text).length !== 1 || text.includes('\n'),
    );
  // What the lesson's old front matter said is kept, as text.
  const yaml = outline.frontMatter?.yaml;
  if (yaml) lesson.extra?.sections.push({ heading: 'Imported front matter', text: `\`\`\`yaml\n${yaml}\n\`\`\`` });
  return { lesson, faults, triggerLine: section.line, isTriggerProse };
}

function verifiedOf(outline: Outline, faults: Finding[]): string | undefined {
  const line = outline.sections.find(({ known }) => known === 'verified')?.lines.find(({ text }) => text.trim());
  if (!line) return undefined;
  const text = withoutBullet(line.text).replace(/[`*_]/g, '');
  // People add where or how: "2026-06-01 on Node 20".
  const spelling = /\b\d{4}-\d\d-\d\d\b/.exec(text)?.[0] ?? text.replace(/ (?:\(|on |by |with |in ).*/, '');
  return dateOf(spelling, (message) => void faults.push({ line: line.number, rule: 'format', message }));
}

function quotedTrigger(lines: readonly Line[]): Trigger {
  const trigger: Trigger = { commands: [], errors: [] };
  const add = (text: string, isCommand: boolean): void => {
    const list = isCommand ? trigger.commands : trigger.errors;
    const entry = isCommand ? globOf(text) : text.trim();
    if (text.trim() && !list.includes(entry) && list.length < MAX_ENTRIES) list.push(entry.slice(0, MAX_PHRASE_LENGTH));
  };
  for (const line of lines) {
    const text = withoutBullet(line.text);
    if (line.fence) {
      if (text.startsWith('$ ') || ERROR_WORDS.test(text)) add(text, text.startsWith('$ '));
      continue;
    }
    const label = LABEL.exec(text)?.[1]?.toLowerCase();
    const quotes = [...text.matchAll(QUOTED)];
    if (label && quotes.length === 0) add(text.replace(LABEL, ''), label === 'command');
    for (const { 0: whole, index } of quotes) {
      const quote = whole.slice(1, -1);
      const role = roleOf(quote, text.slice(0, index), text.slice(index + whole.length), whole.startsWith('`'));
      if (label || role) add(quote, label ? label === 'command' : role === 'command');
    }
  }
  return trigger;
}

/** Undefined for what is only mentioned, such as a file's name. */
function roleOf(quote: string, before: string, after: string, isCode: boolean): 'command' | 'error' | undefined {
  if (BEFORE_ERROR.test(before)) return 'error';
  if (BEFORE_COMMAND.test(before) || AFTER_COMMAND.test(after)) return 'command';
  if (!isCode || ERROR_WORDS.test(quote) || /^E[A-Z]{4,}\b|^[A-Z][a-z]+ /.test(quote)) return 'error';
  return /^[a-z./][\w./-]* \S/.test(quote) ? 'command' : undefined;
}

function globOf(command: string): string {
  const bare = command
    .replace(/^\$ /, '')
    .replace(/<[^<>]*>|\.\.\./g, '*')
    .trim();
  return `*${bare}*`.replace(/\s?\*[\s*]*/g, '*');
}

/** "Jest fails with Cannot use import statement" gives what follows "with". */
function phraseIn(prose: string): string {
  const sentence = withoutBullet(prose.split('\n', 1)[0] ?? '');
  const phrase = /\b(?:fail|exit|abort|stop|crash)\w* with:? (.+)/i.exec(sentence)?.[1] ?? sentence;
  return phrase.replace(/\.$/, '').slice(0, MAX_PHRASE_LENGTH);
}

function withoutBullet(text: string): string {
  return text
    .slice(0, MAX_LINE_LENGTH)
    .trim()
    .replace(/^(?:[-*+]|\d+\.)\s+/, '');
}
