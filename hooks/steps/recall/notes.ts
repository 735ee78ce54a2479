import { describeRemedy, type Fitting, readRemedy } from '../../../detector/index.ts';
import { type LessonHome, withoutOutput } from '../../../lessons/file/index.ts';
import type { RecallableLesson } from '../../../lessons/recall/index.ts';
import { counted, inlineCode, oneLine, safeText, shorten } from '../../../text/index.ts';
import { MODEL_MARK } from '../../step.ts';

const SEPARATOR = '\n\n';
const MAX_DESCRIPTION = 160;
const MAX_TRIGGER = 80;
const MAX_BRIEF_FIX = 400;
const MAX_SHORT_NOTE = 400;
/** Characters for one lesson. With fewer, its label would leave no room for its fix. */
const MIN_ROOM = 380;

const SOURCES: Record<LessonHome, string> = {
  project: 'personal, this project',
  team: "team, from the repository's .unloop/lessons",
  global: 'personal, global',
};

const OPENINGS = {
  matched: 'Known failure.',
  retried: 'The retry did not follow this lesson.',
  refused: 'Refused: this call has failed, and its known fix has not been tried.',
};

export type Occasion = keyof typeof OPENINGS;

export const REASONS: Record<Occasion, string> = {
  matched: 'a failure matched it',
  retried: 'a retry did not follow it',
  refused: 'refused an unchanged retry that did not follow it',
};

export const BRIEF_REASON = 'given in the start-of-session brief';
export const BRIEF_OPENING = 'Lessons from earlier sessions:';

export interface LessonNote {
  lesson: RecallableLesson;
  cause: Occasion;
  isDoubtful: boolean;
  /** For a fix in unloop's own words: what of it the failed call lacks. */
  fitting?: Fitting;
}

export function lessonsThatFit(maxCharacters: number): number {
  return Math.floor(maxCharacters / MIN_ROOM);
}

/** One text for each lesson. With the pipeline's marks and separators they stay within the limit. */
export function lessonTexts(lessonNotes: readonly LessonNote[], maxCharacters: number): string[] {
  const needs = lessonNotes.map((lessonNote) => essentials(lessonNote).length);
  let room = maxCharacters + SEPARATOR.length - lessonNotes.length * (MODEL_MARK + SEPARATOR).length;
  const share = Math.floor(room / lessonNotes.length);
  return lessonNotes.map((lessonNote, index) => {
    const reserved = needs.slice(index + 1).reduce((sum, need) => sum + Math.min(need, share), 0);
    const text = lessonText(lessonNote, room - reserved);
    room -= text.length;
    return text;
  });
}

export function isShort(note: string): boolean {
  return MODEL_MARK.length + note.length <= MAX_SHORT_NOTE;
}

/** Adds the agent's own command with the remedy applied, if the note stays short. */
export function withTry(note: string, line: string | undefined): string {
  const fuller = line && `${note}\nTry: ${inlineCode(safeText(line))}`;
  return fuller && isShort(fuller) ? fuller : note;
}

export function userLine({ lesson, cause }: LessonNote): string {
  return `${cause === 'refused' ? 'refused a retry that ignores' : 'recalled'} the lesson ${lesson.name}`;
}

/** A trigger's errors are a tool's words, which a session that has not met the failure is never told. */
export function briefLine(lesson: RecallableLesson): string {
  const { name, description, when, fix } = withoutOutput(lesson);
  const flat = oneLine(safe(fix).replace(/^ *(?:```|~~~).*$/gm, '`'), fix.length + 100);
  const text = flat.length > MAX_BRIEF_FIX ? cut(flat, name, MAX_BRIEF_FIX) : flat;
  if (when === 'always' || readRemedy(fix)) return `- ${name}: ${text}`;
  const [command] = when.commands;
  const context = command ? `for ${command}` : isEcho(description, fix) ? '' : description;
  return `- ${name}${context && ` (${oneLine(safe(context), MAX_TRIGGER)})`}: ${text}`;
}

export function awaitingTrust(count: number): string {
  return `${counted(count, 'team lesson awaits', 'team lessons await')} your trust (unloop lessons trust)`;
}

function lessonText(lessonNote: LessonNote, room: number): string {
  const { name, avoid, facts, drift } = withoutOutput(lessonNote.lesson);
  let text = essentials(lessonNote);
  if (text.length > room) return cut(text, name, room);
  for (const [label, section] of Object.entries({ Avoid: avoid, Facts: facts, Drift: drift })) {
    const longer = section ? `${text}\n${label}: ${safe(section)}` : text;
    if (longer.length <= room) text = longer;
  }
  return text;
}

function essentials({ lesson, cause, isDoubtful, fitting }: LessonNote): string {
  const { name, home, verified, description, fix } = withoutOutput(lesson);
  const label = `Lesson ${name} (${SOURCES[home]}; ${verified ? `verified ${verified}` : 'no verified date'})`;
  const doubt = isDoubtful ? '\nDoubtful: the last times it was followed, it failed. Check that it still holds.' : '';
  if (fitting) {
    const words = safe(describeRemedy(fitting.remedy, inlineCode));
    return withTry(`${OPENINGS[cause]} ${label}${doubt}\nFix: ${words}`, fitting.line);
  }
  const summary = isEcho(description, fix) ? '' : `: ${oneLine(safe(description), MAX_DESCRIPTION)}`;
  return `${OPENINGS[cause]} ${label}${summary}${doubt}\nFix:${fix.includes('\n') ? '\n' : ' '}${safe(fix)}`;
}

/** A lesson without a description has the start of its fix for one. */
function isEcho(description: string, fix: string): boolean {
  return oneLine(fix, MAX_DESCRIPTION).startsWith(description.replace(/…$/, ''));
}

function cut(text: string, name: string, room: number): string {
  const pointer = ` (the rest: unloop lessons show ${name})`;
  return shorten(text, room - pointer.length) + pointer;
}

/** A hand edit reaches the model without having passed the lint. */
function safe(text: string): string {
  return safeText(text).replace(/\n{2,}/g, '\n');
}
