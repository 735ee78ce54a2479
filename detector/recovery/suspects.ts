import { posix } from 'node:path';
import type { Cause } from '../failure/causes.ts';
import { mentions, quotes } from '../words.ts';
import type { Command } from './command.ts';
import type { Job } from './jobs.ts';

/** In a longer line these only lead up to the command that matters. */
const PRELIMINARY: readonly (Job | undefined)[] = ['configure', 'git-config', 'create', 'clean', 'refresh'];

/** The commands of a failed call that may be the one that failed, in their order. */
export function suspectsOf({ commands, causes: [cause] }: { commands: Command[]; causes: Cause[] }): Command[] {
  const spoken = commands.filter((command) => cause && isBlamed(command, cause));
  const quoted = (spoken.length > 0 ? spoken : commands).find(({ args }) =>
    args.some((arg) => cause && isQuotedBy(cause, arg)),
  );
  const blamed = quoted ?? spoken[0];
  if (blamed) return [blamed];
  const active = commands.filter(({ source }) => source.effect === 'run' || source.effect === 'change');
  const main = active.filter(({ job }) => !PRELIMINARY.includes(job));
  return [main, active].find(({ length }) => length > 0) ?? commands.filter(({ source }) => source.role === 'work');
}

function isBlamed({ source, args }: Command, { name, line }: Cause): boolean {
  if (name) return source.words.some((word) => posix.basename(word) === name);
  return line.startsWith(`${source.program}: `) || args.some((arg) => /^--\w/.test(arg) && mentions(line, arg));
}

/** A fault in the code may quote a file that any command of the line was given. */
function isQuotedBy({ kind, line }: Cause, arg: string): boolean {
  return kind !== 'code' && kind !== 'stale' && arg !== '' && quotes(line, arg);
}
