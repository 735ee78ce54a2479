import { UserError, type Workspace } from '../../config/index.ts';
import { oneLine, redact } from '../../text/index.ts';
import { describeFinding, lintContent, toLessonName } from '../file/index.ts';
import { inert } from './markdown.ts';

const MAX_DESCRIPTION_LENGTH = 300;

export const PREFERENCE_SCOPE = "The user's preference.";

/** A text to keep, before a file has been chosen for it. */
export interface Entry {
  name: string;
  description: string;
  text: string;
  reason: string;
  /** The heading that its author would put it under. */
  section?: string;
  /** The heading of a section of its own, when its name would not do. */
  title?: string;
  /** It must be read in every session, not only when its topic comes up. */
  isStanding?: boolean;
}

/** Throws unless the entry is fit to be written into a file that agents obey. */
export function checkedEntry({ config }: Pick<Workspace, 'config'>, entry: Entry): Entry {
  const name = toLessonName(redact(entry.name));
  const description = oneLine(entry.description, MAX_DESCRIPTION_LENGTH);
  const text = inert(entry.text);
  const missing = Object.entries({ name, description, fix: text }).flatMap(([field, value]) => (value ? [] : field));
  if (missing.length > 0) throw new UserError(`Nothing was proposed. It needs: ${missing.join('; ')}.`);
  const section = entry.section && inert(oneLine(entry.section.replace(/^#+/, ''), MAX_DESCRIPTION_LENGTH));
  const findings = lintContent([text, entry.description, section].join('\n\n'), config).map(describeFinding);
  if (findings.length > 0)
    throw new UserError(`Nothing was proposed. Mend this and try again:\n${findings.join('\n')}`);
  return { ...entry, name, description: inert(description), text, section };
}

/** `jest-needs-babel` as `Jest needs babel`. */
export function titleOf({ name, title }: Entry): string {
  return title ?? name.charAt(0).toUpperCase() + name.slice(1).replaceAll('-', ' ');
}
