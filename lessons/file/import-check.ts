import type { Config } from '../../config/index.ts';
import { formatLesson } from './format.ts';
import type { Lesson, LintFinding } from './lesson.ts';
import { lintContent, lintLesson } from './lint.ts';
import { readLesson } from './parse.ts';
import { importPlainLesson } from './plain-markdown.ts';

export interface ImportCheck {
  /** With the lines of the file as it was given. */
  findings: LintFinding[];
  /** What would be saved. Absent when there are findings. */
  accepted?: { lesson: Lesson; text: string; isTriggerProse?: boolean };
}

/** Checks a file that the user offers as a lesson, in unloop's format or as plain Markdown. */
export function checkImport(text: string, file: string, config: Config): ImportCheck {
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
