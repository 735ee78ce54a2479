import type { Change } from '../../gate/index.ts';
import { codeIn } from '../../text/index.ts';
import { type Lesson, rewriteLesson, type StoredLesson } from '../file/index.ts';
import { similarity } from '../recall/index.ts';

const NEGATION = /\b(?:never|not|don.t|avoid|without)\b/;

/** `lessons` come most used first, and the first of each group is the one that stays. */
export function mergeChanges(lessons: readonly StoredLesson[], minSimilarity: number): Change[] {
  const groupsByFix = new Map<string, [StoredLesson, ...StoredLesson[]][]>();
  // Merging would widen what a guard refuses, or what passes it.
  for (const lesson of lessons.filter(({ guard, unless }) => !guard && !unless)) {
    const key = mergeKey(lesson);
    const groups = groupsByFix.get(key) ?? [];
    const group = groups.find(([kept]) => similarity(kept, lesson) >= minSimilarity);
    if (group) group.push(lesson);
    else groupsByFix.set(key, [...groups, [lesson]]);
  }
  return [...groupsByFix.values()].flat().flatMap(([kept, ...twins]) => (twins.length > 0 ? merge(kept, twins) : []));
}

/**
 * Two lessons can differ in one word that matters, such as the package to install. So only those whose fixes run
 * the same commands are merged, and only when their triggers have the same form, since both lists must match.
 */
function mergeKey({ home, when, fix }: StoredLesson): string {
  const spans = codeIn(fix, Number.POSITIVE_INFINITY);
  const code = spans.map((span) => span.replace(/\s+/g, ' '));
  const prose = spans.reduce((rest, span) => rest.replace(span, ' '), fix).toLowerCase();
  // A lone word in backticks may be only a file's name, and a "not" may be about any of the commands.
  const isAllInCode = code.some((span) => span.includes(' ')) && !NEGATION.test(prose);
  const said = prose.match(isAllInCode ? /\d+/g : /[\p{L}\p{N}]+/gu);
  const form = when === 'always' ? when : [when.commands.length > 0, when.errors.length > 0];
  return JSON.stringify([home, form, code, said]);
}

function merge(kept: StoredLesson, twins: readonly StoredLesson[]): Change[] {
  const after = rewriteLesson(kept, combined(kept, twins));
  const names = twins.map(({ name }) => name).join(', ');
  const drops = twins.map(
    ({ file, text }): Change => ({
      action: 'DROP',
      kind: 'lesson',
      file,
      before: text,
      reason: `Merged into ${kept.name}`,
    }),
  );
  if (after === kept.text) return drops;
  return [
    { action: 'EDIT', kind: 'lesson', file: kept.file, before: kept.text, after, reason: `Also covers ${names}` },
    ...drops,
  ];
}

function combined(kept: Lesson, twins: readonly Lesson[]): Lesson {
  const all = [kept, ...twins];
  const listed = (list: 'commands' | 'errors'): string[] => [
    ...new Set(all.flatMap(({ when }) => (when === 'always' ? [] : when[list]))),
  ];
  const joined = (section: 'avoid' | 'facts' | 'drift' | 'scope'): string | undefined =>
    [...new Set(all.flatMap((lesson) => lesson[section] || []))].join('\n\n') || undefined;
  return {
    ...kept,
    when: kept.when === 'always' ? kept.when : { commands: listed('commands'), errors: listed('errors') },
    avoid: joined('avoid'),
    facts: joined('facts'),
    drift: joined('drift'),
    scope: joined('scope'),
  };
}
