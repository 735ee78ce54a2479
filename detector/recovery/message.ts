import type { Command } from './command.ts';
import type { Adjustment } from './remedy.ts';

type MessageChange = Extract<Adjustment, { kind: 'message' }>;

const TYPE = /^([a-z]+)(\([^)\n]*\))?!?: /;
const TICKET = /^\[?[A-Z][A-Z\d]+-\d+\]?:?(?= )/;
const HEREDOC_OPENING = /^\$\(cat <<.*\n\s*/;

/** What a commit's message starts with, where that is a convention's mark and not its own words. */
export function markOf({ task, args, source }: Command): MessageChange | undefined {
  if (task !== 'git commit') return undefined;
  const message = args.find((_, at) => /^(?:-[a-z]*m|--message)$/.test(args[at - 1] ?? '')) ?? source.input ?? '';
  const subject = message.replace(HEREDOC_OPENING, '');
  const [, type, scope] = TYPE.exec(subject) ?? [];
  if (type) return { kind: 'message', mark: 'type', prefix: `${type}${scope ? '(<scope>)' : ''}:` };
  const ticket = TICKET.exec(subject)?.[0];
  return ticket ? { kind: 'message', mark: 'ticket', prefix: ticket.replace(/-\d+/, '-<number>') } : undefined;
}
