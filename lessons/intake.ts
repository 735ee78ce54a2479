import type { Config } from '../config/schema.ts';
import { formatLesson } from './file/format.ts';
import { readLesson } from './file/parse.ts';
import { importPlainLesson } from './file/plain-markdown.ts';
import type { Finding, Lesson } from './lesson.ts';
import { lintContent, lintLesson } from './lint.ts';

export interface Intake {
  /** With the lines of the file as it was given. */
  findings: Finding[];
  /** What would be saved. Absent when there are findings. */
  accepted?: { lesson: Lesson; text: string; isTriggerProse?: boolean };
}

/** Checks a file that the user offers as a lesson, in unloop's format or as plain Markdown. */
export function takeIn(text: string, file: string, config: Config): Intake {
  const imported = importPlainLesson(text, file);
  if (!imported) {
    const findings = lintLesson(text, { file, config });
    const { lesson } = readLesson(text, file);
    return { findings, accepted: lesson && findings.length === 0 ? { lesson, text } : undefined };
  }
  const { lesson, faults, triggerLine, isTriggerProse } = imported;
  const original = [...faults, ...lintContent(text, config)].sort((a, b) => a.line - b.line);
  if (!lesson || original.length > 0) return { findings: original };
  // All that is new in the converted text was drawn from the Trigger section.
  const converted = formatLesson(lesson);
  const findings = lintLesson(converted, { file, config }).map((finding) => ({ ...finding, line: triggerLine }));
  return { findings, accepted: findings.length === 0 ? { lesson, text: converted, isTriggerProse } : undefined };
}
