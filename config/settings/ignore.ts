import * as z from 'zod/mini';
import { section, setting } from './setting.ts';

// An older runtime that shares the file refuses all of it for a glob with more.
const MAX_WILDCARDS = 4;
const MAX_PATTERNS = 200;

const pattern = z.string().check(z.minLength(1), z.maxLength(200));
const glob = pattern.check(
  z.refine((text) => (text.match(/\*+/g) ?? []).length <= MAX_WILDCARDS, `use at most ${MAX_WILDCARDS} wildcards`),
  z.refine((text) => !text.startsWith('!'), 'a glob cannot be negated; list what to ignore'),
);
const listOf = (item: typeof pattern): z.ZodMiniArray<typeof pattern> => z.array(item).check(z.maxLength(MAX_PATTERNS));

export const ignoreSettings = {
  ignore: section({
    commands: setting(listOf(pattern), [], 'Shell commands that are not watched. `*` matches anything.'),
    tools: setting(listOf(glob), [], 'Globs of tool names that are not watched, such as `mcp__browser__*`.'),
    paths: setting(listOf(glob), [], 'Globs of files and working directories that are not watched.'),
  }),
};
