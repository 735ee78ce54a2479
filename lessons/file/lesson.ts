import { createHash } from 'node:crypto';

/** Real lessons are a few hundred bytes. */
export const MAX_LESSON_BYTES = 64 * 1024;
const MAX_NAME_LENGTH = 64;

export const SECTIONS = ['fix', 'avoid', 'facts', 'evidence', 'drift', 'scope'] as const;
export type SectionName = (typeof SECTIONS)[number];

/** At least one list has entries. With `commands` and `errors`, both must match. */
export interface Trigger {
  commands: string[];
  errors: string[];
  /** Only in a guard: globs, from the repository's root, of the files whose edits it refuses. */
  paths?: string[];
}

export interface FrontMatter {
  name: string;
  description: string;
  when: Trigger | 'always';
  /** A matching call is refused, once a session. Such a trigger has no `errors`. */
  guard?: boolean;
  /** Globs of the commands that it is not about, although its trigger matches them. */
  unless?: string[];
  /** YYYY-MM-DD. */
  verified?: string;
  /** Who wrote it, such as `drafted` or `agent`. A hand-written lesson has none. */
  origin?: string;
  /** `seen` when unloop itself saw the fix succeed. */
  proof?: 'seen' | 'claimed';
  pinned?: boolean;
  /** Where it was promoted to. */
  promoted?: string;
}

export interface Lesson extends FrontMatter, Partial<Record<SectionName, string>> {
  fix: string;
  evidence: string;
  /** What the file holds beyond the format, kept so that an edit loses nothing. */
  extra?: { keys: Record<string, unknown>; preamble: string; sections: { heading: string; text: string }[] };
}

/** Mine for this project, the repository's, and mine everywhere: the most specific first. */
export const LESSON_HOMES = ['project', 'team', 'global'] as const;
export type LessonHome = (typeof LESSON_HOMES)[number];

export interface LessonRef {
  home: LessonHome;
  name: string;
}

export interface StoredLesson extends Lesson, LessonRef {
  file: string;
  /** The file's content, decoded. */
  text: string;
}

export interface LintFinding {
  line: number;
  rule: 'format' | 'missing-section' | 'secret' | 'log-dump' | 'hedging' | 'broad-trigger' | 'invisible-character';
  /** Never quotes a secret. */
  message: string;
}

/** Any text as a name that is safe in a path and on a command line. Empty when it has no letter or digit. */
export function toLessonName(text: string): string {
  // Most names need nothing, and compiling the pattern below would cost a hook milliseconds.
  if (text.length <= MAX_NAME_LENGTH && /^[a-z\d]+(?:-[a-z\d]+)*$/.test(text)) return text;
  const words = text.normalize('NFC').toLowerCase();
  return [...(words.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}_]*/gu) ?? []).join('-')]
    .slice(0, MAX_NAME_LENGTH)
    .join('')
    .replace(/-$/, '');
}

/** Not keyed, so that what rests on it outlives a lost key. */
export function contentHash(text: string): string {
  return createHash('sha256').update(text).digest('base64url');
}

export function describeFinding({ line, message }: LintFinding): string {
  return `line ${line}: ${message}`;
}
