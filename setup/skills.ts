import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { OwnFile } from '../agents/index.ts';
import { localise } from './locales/localise.ts';
import type { Locale } from './locales/phrases.ts';
import { filesIn } from './runtime.ts';

/** The one folder in skills/ that holds slash commands, not a skill. */
export const COMMANDS_FOLDER = 'commands/';

export interface SkillSource {
  /** The folder of the built program. */
  source: string;
  locales?: Locale[];
}

export function skillFiles(
  { source, locales = [] }: SkillSource,
  skillsFolder: string,
  commandsFolder?: string,
): OwnFile[] {
  const folder = join(source, 'skills');
  return filesIn(folder).flatMap((name) => {
    const file = name.startsWith(COMMANDS_FOLDER)
      ? commandsFolder && join(commandsFolder, name.slice(COMMANDS_FOLDER.length))
      : join(skillsFolder, name);
    if (!file) return [];
    const text = readFileSync(join(folder, name), 'utf8');
    return [{ kind: 'file', file, content: name.endsWith('/SKILL.md') ? localise(text, locales) : text }];
  });
}
