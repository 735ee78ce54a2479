import { basename, resolve } from 'node:path';
import { textField } from '../../agents/payload.ts';
import type { Call } from '../../detector/call.ts';
import type { Mention } from '../../lessons/curation/file-usage.ts';
import { INDEX_FILE } from '../../lessons/memory/index-file.ts';
import type { Moment } from '../step.ts';

const MAX_TEXT = 4096;
const WRITTEN_FILE = /SKILL\.md|[\\/](?:memories|rules)[\\/]/;
/** `/name` in Claude Code, `$name` in Codex. */
const SKILL_IN_PROMPT = /(?:^\/|\$)([a-z][\w-]*)/g;

export interface IndexEdit {
  /** Absent for a shell command, which names its file in ways that only the shell can follow. */
  file?: string;
  before?: string;
  after: string;
}

/** A cheap look for what may be the use of a skill or a note. Listing a folder names no file, and is no use. */
export function mentionIn({ event, observed }: Moment): Mention | undefined {
  const calls = observed.flatMap(({ call, attempt }) =>
    call && attempt.outcome !== 'failed' && attempt.effect !== 'change' ? call : [],
  );
  const prompt = event.type === 'prompt' && event.isFromUser ? event.text.slice(0, MAX_TEXT) : '';
  const skills = [
    ...[...prompt.matchAll(SKILL_IN_PROMPT)].flatMap(([, name]) => name ?? []),
    ...calls.flatMap(skillCalled),
  ];
  const text = calls
    .map(fileRead)
    .filter((one) => WRITTEN_FILE.test(one))
    .join('\n');
  return skills.length > 0 || text ? { skills, text } : undefined;
}

export function indexEditIn({ observed }: Moment): IndexEdit | undefined {
  for (const { call, attempt } of observed) {
    if (attempt.outcome === 'failed' || attempt.effect !== 'change') continue;
    if (call?.kind === 'shell' && call.command.includes(INDEX_FILE)) return { after: call.command };
    const edits = call?.kind === 'edit' ? call.edits.filter(({ path }) => basename(path) === INDEX_FILE) : [];
    if (!call || !edits[0]) continue;
    const all = (side: 'before' | 'after'): string => edits.map((edit) => edit[side] ?? '').join('\n');
    return { file: resolve(call.cwd, edits[0].path), before: all('before'), after: all('after') };
  }
  return undefined;
}

function skillCalled(call: Call): string[] {
  const name =
    call.kind === 'other' &&
    /skill$/i.test(call.tool) &&
    (textField(call.input, 'skill') ?? textField(call.input, 'name'));
  return name ? [name] : [];
}

function fileRead(call: Call): string {
  if (call.kind === 'read') return call.path ?? '';
  const command = call.kind === 'shell' ? call.command.slice(0, MAX_TEXT) : '';
  return /^\s*(?:ls|find|stat|wc)\b/.test(command) ? '' : command;
}
