import { contentHash, type Lesson, toLessonName } from './lesson.ts';

/** Drafts of the first release quote the failure's output in their description, and are named after it. */
const QUOTES_OUTPUT = /^(?:A command|([\w+-]+)) fails with "(.*)"$/;
const FIRST_PROGRAM = /^- `(?:cd \S+ && )?(?:\w+=\S* )*([\w./-]{1,60})[ `]/;
const NAME_WORDS = 7;

type Labelled = Pick<Lesson, 'name' | 'description' | 'avoid'>;

/** A lesson as a model is told it: a name or description that was taken from a tool's output gives way to a plain one. */
export function withoutOutput<T extends Labelled>(lesson: T): T {
  const [, program, quoted] = QUOTES_OUTPUT.exec(lesson.description) ?? [];
  if (quoted === undefined) return lesson;
  const name = isNamedAfter(lesson.name, quoted, program) ? aliasOf(lesson.name) : lesson.name;
  return { ...lesson, name, description: describeFix(program ?? FIRST_PROGRAM.exec(lesson.avoid ?? '')?.[1]) };
}

/** What stands for a name that was taken from output. It finds the lesson as its name does. */
export function aliasOf(name: string): string {
  return `lesson-${Buffer.from(contentHash(name), 'base64url').toString('hex', 0, 4)}`;
}

function describeFix(command: string | undefined): string {
  return `A way past one failure of ${command ? `\`${command}\`` : 'a command'}`;
}

function isNamedAfter(name: string, quoted: string, program = ''): boolean {
  const stem = name.replace(/-\d+$/, '');
  const said = quoted.replace(/\\(.)/g, '$1');
  return [said, `${program} ${said}`].some((text) => {
    const drafted = toLessonName(text).split('-').slice(0, NAME_WORDS).join('-');
    // The name or the quotation may have been cut short.
    return (
      [name, stem].includes(drafted) ||
      (stem.length > 50 && drafted.startsWith(stem)) ||
      (said.endsWith('…') && name.startsWith(drafted))
    );
  });
}
