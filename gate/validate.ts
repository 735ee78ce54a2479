import { basename, dirname } from 'node:path';
import { parseDocument } from 'yaml';
import * as z from 'zod/mini';
import { type Config, describeIssues } from '../config/index.ts';
import { lintLesson } from '../lessons/file/index.ts';
import type { Change } from './change-list.ts';

/** The limits of the Agent Skills format. An agent skips a skill that breaks them, without a word. */
const skillSchema = z.looseObject({
  name: z.string().check(z.maxLength(64), z.regex(/^[a-z0-9]+(?:-[a-z0-9]+)*$/, 'use lower-case words and hyphens')),
  description: z.string().check(z.trim(), z.minLength(1), z.maxLength(1024)),
});

/** What is wrong with a change's new text, each fault with its file. */
export function faultsOf({ kind, file, after }: Change, config: Config): string[] {
  if (after === undefined) return [];
  if (kind === 'lesson') {
    return lintLesson(after, { file, config }).map(({ line, message }) => `${file}:${line}: ${message}`);
  }
  if (kind === 'skill' && basename(file) === 'SKILL.md') {
    return skillFaults(after, basename(dirname(file))).map((fault) => `${file}: ${fault}`);
  }
  return [];
}

function skillFaults(text: string, folder: string): string[] {
  const lines = text.split('\n');
  const end = lines.findIndex((line, index) => index > 0 && line.trimEnd() === '---');
  if (lines[0]?.trimEnd() !== '---' || end < 0) return ['a skill starts with front matter between two --- lines'];
  const document = parseDocument(lines.slice(1, end).join('\n'), { prettyErrors: false });
  if (document.errors.length > 0) return document.errors.map(({ message }) => `front matter: ${message}`);
  const fields: unknown = document.toJS();
  const name = skillSchema.safeParse(fields).data?.name;
  if (name === undefined) return describeIssues(skillSchema, fields);
  if (name !== folder) return [`name: must be the name of its folder, ${folder}`];
  return lines.slice(end + 1).some((line) => line.trim() !== '') ? [] : ['the skill has no instructions'];
}
