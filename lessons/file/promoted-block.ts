import { aliasOf } from './labels.ts';

/** Promoted text is marked in a file that others also write, so that it can be retired without touching theirs. */
export function promotedBlock(name: string, text: string): string {
  return `${opening(name)}\n${text}\n${closing(name)}`;
}

/** Undefined when the file has no such block. */
export function withoutPromotedBlock(text: string, lesson: string): string | undefined {
  const name = promotedName(text, lesson);
  const start = text.indexOf(opening(name));
  const end = text.indexOf(closing(name), start);
  if (start < 0 || end < 0) return undefined;
  const [before, after] = [text.slice(0, start), text.slice(end + closing(name).length).replace(/^\n/, '')];
  return before.endsWith('\n\n') && /^(?:\n|$)/.test(after) ? before.slice(0, -1) + after : before + after;
}

/** What a lesson's block is called in this text: its name, or the alias of a name that was taken from output. */
export function promotedName(text: string, name: string): string {
  return text.includes(opening(aliasOf(name))) ? aliasOf(name) : name;
}

function opening(name: string): string {
  return `<!-- unloop:${name} -->`;
}

function closing(name: string): string {
  return `<!-- /unloop:${name} -->`;
}
