import { textField } from '../../../agents/index.ts';
import type { Call } from '../../../detector/index.ts';
import type { Mention } from '../../../lessons/curation/index.ts';
import type { RecordedEvent, Step } from '../../step.ts';

const MAX_TEXT = 4096;
const WRITTEN_FILE = /SKILL\.md|[\\/](?:memories|rules)[\\/]/;
/** `/name` in Claude Code, `$name` in Codex. */
const SKILL_IN_PROMPT = /(?:^\/|\$)([a-z][\w-]*)/g;

/** Counts the use of the skills and notes that unloop wrote, and offers to archive or merge lessons. */
export const curation: Step = {
  maySpeakOnCall: () => false,
  async run(recorded) {
    const { event } = recorded;
    if (event.type === 'start' && !event.subagent) return (await import('./offer.ts')).offerCuration(recorded);
    const mention = mentionIn(recorded);
    if (mention) (await import('../../../lessons/curation/lazy.ts')).recordMention(recorded, mention);
    return [];
  },
};

/** A cheap look for what may be the use of a skill or a note. Listing a folder names no file, and is no use. */
function mentionIn({ event, observed }: RecordedEvent): Mention | undefined {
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
