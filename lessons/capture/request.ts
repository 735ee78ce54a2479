import * as z from 'zod/mini';
import { LESSON_HOMES } from '../file/index.ts';

const text = (description: string): z.ZodMiniOptional<z.ZodMiniString<string>> =>
  z.optional(z.string().check(z.maxLength(8000), z.describe(description)));
const texts = (description: string): z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>> =>
  z.optional(
    z.array(z.string().check(z.minLength(1), z.maxLength(300))).check(z.maxLength(20), z.describe(description)),
  );

/** What an agent sends, through the service or `unloop propose`. */
export const requestSchema = z.strictObject({
  action: z.optional(
    z.enum(['NEW', 'EDIT', 'DROP']).check(z.describe('Default NEW. EDIT changes only the given fields')),
  ),
  kind: z.optional(
    z
      .enum(['lesson', 'preference', 'convention', 'workflow'])
      .check(
        z.describe(
          "Default lesson. Else the user's preference, a convention of the repository, or a workflow to make a skill of; " +
            'these need only description and fix, and unloop picks the file',
        ),
      ),
  ),
  name: z.string().check(z.maxLength(200), z.describe('kebab-case')),
  reason: z.string().check(z.minLength(1), z.maxLength(1000), z.describe('Why, for the user')),
  description: text('One line'),
  errors: texts('Literal phrases of the error, without paths or numbers'),
  commands: texts('Globs of the failing or guarded command, such as "jest*"'),
  always: z.optional(z.boolean().check(z.describe('A standing rule with no trigger, such as a correction'))),
  guard: z.optional(
    z
      .boolean()
      .check(
        z.describe(
          'Set it for any rule that forbids a command or an edit, with commands or paths and no errors: a matching call is refused once',
        ),
      ),
  ),
  paths: texts('For a guard: globs of the files not to edit, from the repository root, such as "src/gen/**"'),
  unless: texts('For a guard: globs of the commands that pass'),
  fix: text('What to do, with the exact commands in backticks'),
  evidence: text('What you ran that proved it'),
  avoid: text('What failed'),
  facts: text('Verified facts only'),
  drift: text('What would make it untrue'),
  scope: text('Where it holds'),
  home: z.optional(
    z.enum(LESSON_HOMES).check(z.describe('project (default, private), global, or team (in the repository)')),
  ),
  section: text('For a convention: the heading that it fits under'),
  file: text('To EDIT or DROP a memory, note, instruction file or skill: its path'),
  replaces: text('The exact passage of that file to change; without it, the whole note'),
});

export type LessonRequest = z.infer<typeof requestSchema>;
