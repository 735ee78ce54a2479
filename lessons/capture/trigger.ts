import {
  type Cause,
  type FinishedCall,
  isGeneral,
  readCauses,
  readRun,
  readShellLine,
  suspectsOf,
} from '../../detector/index.ts';
import { comparable, plainText, REDACTED, redact } from '../../text/index.ts';
import { isBroadPhrase, type Trigger } from '../file/index.ts';
import { failureOf, matchLessons, says } from '../recall/index.ts';
import type { ShownLine } from './solution.ts';

const MAX_ERRORS = 5;
const PLAIN_TASK = /^[\w:.@+-]{2,40}(?: [\w:.-]{1,30}){0,2}$/;

/**
 * What would recognise these failures next time. An error that names its cause matches under any command; a general
 * one only under those that met it. Undefined when their words are too broad.
 */
export function triggerFor(lines: readonly ShownLine[]): Trigger | undefined {
  const usable = lines.flatMap((line) => {
    const phrase = safePhrase(line.cause);
    return phrase ? { ...line, phrase } : [];
  });
  const isNarrowed = usable[0] !== undefined && isGeneral(usable[0].cause);
  const chosen = usable.filter(({ cause }) => isGeneral(cause) === isNarrowed);
  const phrases = [...new Set(chosen.map(({ phrase }) => phrase))];
  const errors = phrases
    .filter((one) => !phrases.some((other) => other !== one && one.includes(other)))
    .slice(0, MAX_ERRORS);
  const commands = isNarrowed ? [...new Set(chosen.flatMap(globOf))] : [];
  const when = { commands, errors };
  const isSound = chosen.some(({ failure }) => matchLessons([{ when }], failureOf(failure)).length > 0);
  return errors.length > 0 && isSound && (commands.length > 0 || !isNarrowed) ? when : undefined;
}

/** The trigger for one failure, by its likeliest line. */
export function triggerOf(failure: FinishedCall): Trigger | undefined {
  const run = readRun(failure);
  const task = suspectsOf(run).at(-1)?.task ?? '';
  const causes =
    run.outcome === 'failed' && failure.call.kind === 'shell' ? run.causes : readCauses(failure.result.output).causes;
  return causes.map((cause) => triggerFor([{ cause, failure, task }])).find(Boolean);
}

/** The longest part of its phrase that holds no secret. The whole line shows what is one. */
function safePhrase({ phrase, line }: Cause): string | undefined {
  const safeLine = redact(line);
  const [longest = ''] = phrase
    .replace(/\S+/g, (word) => (safeLine.includes(word) && !word.includes(REDACTED) ? word : '\n'))
    .split('\n')
    .map((piece) => plainText(piece).replace(/\s+/g, ' ').trim())
    .sort((a, b) => b.length - a.length);
  return isBroadPhrase(longest) ? undefined : longest;
}

/** A task under any launcher: `*jest*`, or `git *add*`. */
function globOf({ task, failure: { call } }: ShownLine): string[] {
  const name =
    task === 'snippet' && call.kind === 'shell' ? (readShellLine(call.command).subject?.program ?? '') : task;
  if (!PLAIN_TASK.test(name) || redact(name) !== name) return [];
  return [name.includes(' ') ? `${name.replace(' ', ' *')}*` : `*${name}*`];
}

/** A trigger that matches whatever either does. An empty list already matches everything. */
export function joinTriggers(one: Trigger, other: Trigger): Trigger {
  const join = (a: string[], b: string[]): string[] => (a.length > 0 && b.length > 0 ? [...new Set([...a, ...b])] : []);
  const joined = { commands: join(one.commands, other.commands), errors: join(one.errors, other.errors) };
  return joined.commands.length + joined.errors.length > 0 ? joined : other;
}

/** Whether two triggers are about one failure. */
export function triggersOverlap(one: Trigger, other: Trigger): boolean {
  const share = (a: string[], b: string[]): boolean =>
    a.map(bare).some((x) => b.map(bare).some((y) => says(x, y) || says(y, x)));
  const commandsAgree = share(one.commands, other.commands);
  if (one.errors.length + other.errors.length === 0) return commandsAgree;
  return share(one.errors, other.errors) && (commandsAgree || one.commands.length * other.commands.length === 0);
}

function bare(entry: string): string {
  return comparable(entry.replaceAll('*', ' '));
}
