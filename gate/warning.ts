import { dangerInQuotes, type Risk, readRemedy, riskOfRemedy, riskOfWritten } from '../detector/index.ts';
import { readLesson, withoutOutput } from '../lessons/file/index.ts';
import { codeIn, inlineCode } from '../text/index.ts';
import type { Change } from './change-list.ts';

/**
 * Why the fix that a change brings must be read before agents get it. It is judged from the lesson's text, which is
 * what they would be told, whoever wrote it.
 */
function riskOfChange({ kind, file, before, after }: Change, root: string): Risk | undefined {
  const lesson = kind === 'lesson' && after !== undefined ? readLesson(after, file).lesson : undefined;
  if (!lesson || (before !== undefined && readLesson(before, file).lesson?.fix === lesson.fix)) return undefined;
  const { when, fix, avoid = '', description, facts, drift } = lesson;
  // A standing rule is all words, and is never saved unasked.
  if (when === 'always') return dangerInQuotes(fix);
  const remedy = readRemedy(fix);
  // The command that failed is the agent's own, and no part of the advice.
  const summary = remedy ? description.replace(inlineCode(remedy.for), '') : description;
  const aside = [summary, facts, drift].join('\n').replace(/"[^"\n]*"/g, '');
  const risk = remedy ? riskOfRemedy(remedy, root) : riskOfWritten({ text: fix, failed: codeIn(avoid)[0], root });
  return risk ?? dangerInQuotes(aside);
}

/** A waiting promotion from the first release holds its lesson's description as it was. */
function copiesOutput(changes: readonly Change[]): boolean {
  const others = changes.filter(({ kind }) => kind !== 'lesson');
  return changes.some(({ kind, file, after = '' }) => {
    const lesson = kind === 'lesson' && others.length > 0 ? readLesson(after, file).lesson : undefined;
    if (!lesson || withoutOutput(lesson) === lesson) return false;
    return others.some((one) => one.after?.includes(lesson.description) && !one.before?.includes(lesson.description));
  });
}

export function warningOf(changes: readonly Change[], root: string): string | undefined {
  if (copiesOutput(changes)) return "It copies a tool's output into a file that agents obey.";
  const risk = changes.map((change) => riskOfChange(change, root)).find(Boolean);
  return risk && `Read this fix before you approve it: ${risk}.`;
}
