import type { RecallableLesson } from '../../lessons/catalog.ts';
import type { LessonHome } from '../../lessons/lesson.ts';
import { counted, oneLine, shorten } from '../../lessons/plain-text.ts';
import { safeText } from '../../lessons/redact.ts';
import { withoutOutput } from '../../lessons/voice.ts';
import { MODEL_MARK } from './marks.ts';

const SEPARATOR = '\n\n';
const MAX_DESCRIPTION = 160;
const MAX_TRIGGER = 80;
const MAX_BRIEF_FIX = 400;
/** Less than this would be a label with no fix to speak of. */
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

export type Cause = keyof typeof OPENINGS;

export const REASONS: Record<Cause, string> = {
  matched: 'a failure matched it',
  retried: 'a retry did not follow it',
  refused: 'refused an unchanged retry that did not follow it',
};

export const BRIEF_REASON = 'given in the start-of-session brief';
export const BRIEF_OPENING = 'Lessons from earlier sessions:';

export interface Telling {
  lesson: RecallableLesson;
  cause: Cause;
  isDoubtful: boolean;
}

export function lessonsThatFit(maxCharacters: number): number {
  return Math.floor(maxCharacters / MIN_ROOM);
}

/** One text for each lesson. With the pipeline's marks and separators they stay within the limit. */
export function lessonTexts(tellings: readonly Telling[], maxCharacters: number): string[] {
  const needs = tellings.map((telling) => essentials(telling).length);
  let room = maxCharacters + SEPARATOR.length - tellings.length * (MODEL_MARK + SEPARATOR).length;
  const share = Math.floor(room / tellings.length);
  return tellings.map((telling, index) => {
    const reserved = needs.slice(index + 1).reduce((sum, need) => sum + Math.min(need, share), 0);
    const text = lessonText(telling, room - reserved);
    room -= text.length;
    return text;
  });
}

export function userLine({ lesson, cause }: Telling): string {
  return `${cause === 'refused' ? 'refused a retry that ignores' : 'recalled'} the lesson ${lesson.name}`;
}

/** A trigger's errors are a tool's words, which a session that has not met the failure is never told. */
export function briefLine(lesson: RecallableLesson): string {
  const { name, description, when, fix } = withoutOutput(lesson);
  const flat = oneLine(safe(fix).replace(/^ *(?:```|~~~).*$/gm, '`'), fix.length + 100);
  const text = flat.length > MAX_BRIEF_FIX ? cut(flat, name, MAX_BRIEF_FIX) : flat;
  if (when === 'always') return `- ${name}: ${text}`;
  const [command] = when.commands;
  const occasion = command ? `for ${command}` : isEcho(description, fix) ? '' : description;
  return `- ${name}${occasion && ` (${oneLine(safe(occasion), MAX_TRIGGER)})`}: ${text}`;
}

export function awaitingTrust(count: number): string {
  return `${counted(count, 'team lesson awaits', 'team lessons await')} your trust (unloop lessons trust)`;
}

function lessonText(telling: Telling, room: number): string {
  const { name, avoid, facts, drift } = withoutOutput(telling.lesson);
  let text = essentials(telling);
  if (text.length > room) return cut(text, name, room);
  for (const [label, section] of Object.entries({ Avoid: avoid, Facts: facts, Drift: drift })) {
    const longer = section ? `${text}\n${label}: ${safe(section)}` : text;
    if (longer.length <= room) text = longer;
  }
  return text;
}

function essentials({ lesson, cause, isDoubtful }: Telling): string {
  const { name, home, verified, description, fix } = withoutOutput(lesson);
  const label = `Lesson ${name} (${SOURCES[home]}; ${verified ? `verified ${verified}` : 'no verified date'})`;
  const doubt = isDoubtful ? '\nDoubtful: the last times it was followed, it failed. Check that it still holds.' : '';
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
