import {
  type FinishedCall,
  type Obstacle,
  readFailure,
  readObstacle,
  readShellLine,
  stablePhrase,
} from '../../detector/index.ts';
import { comparable, plainText, REDACTED, redact } from '../../text/index.ts';
import { isBroadPhrase, type Trigger } from '../file/index.ts';
import { failureOf, matchLessons, says } from '../recall/index.ts';

const PLAIN_PROGRAM = /^[a-z][\w+-]{1,30}$/i;
const FILE_NAME = /[\w-]{1,100}\.[a-z]{1,5}\b/i;
/** What the system says to any program about anything. */
const SYSTEM_MESSAGE =
  /^\W*(?:\w+: ){0,2}(?:\[Errno \d+\] )?(?:permission denied|access (?:is )?denied|operation not permitted|no such file or directory|connection (?:refused|timed out)|read-only file system|(?:is|not) a directory|file exists)\W*$/i;
/** npm starts every line of its own errors so, the telling ones too. */
const NPM_MARK = /^npm (?:error|ERR!) /;

/** What would recognise this failure next time: its error and its program, with nothing that is new each time. */
export function triggerOf(failed: FinishedCall): Trigger | undefined {
  const safe = { call: failed.call, result: { ...failed.result, output: redact(failed.result.output) } };
  const obstacle = readObstacle(safe.result.output);
  const phrase = phraseOf(safe, obstacle);
  if (!phrase) return undefined;
  const program = programOf(failed);
  // A phrase that names what is missing holds whichever command looks for it.
  const needsProgram = program !== undefined && obstacle.kind !== 'missing-program';
  const own = needsProgram ? [`${program}*`] : [];
  // Words that any command may meet say nothing without the command that met them.
  const globs = SYSTEM_MESSAGE.test(phrase) ? [own, scriptGlobs(failed)].filter(({ length }) => length) : [own, []];
  return globs
    .map((commands) => ({ commands, errors: [phrase] }))
    .find((when) => matchLessons([{ when }], failureOf(failed)).length > 0);
}

function scriptGlobs({ call }: FinishedCall): string[] {
  const name = call.kind === 'shell' && readShellLine(redact(call.command)).subject?.path.split(/[/\\]/).at(-1);
  return name && /^[\w.-]{3,100}$/.test(name) ? [`*${name}*`] : [];
}

/** The program that a call is run for. A script's name is as one-off as any other file's. */
function programOf({ call }: FinishedCall): string | undefined {
  const subject = call.kind === 'shell' ? readShellLine(redact(call.command)).subject : undefined;
  const isScript = subject !== undefined && /\.(?:[a-z]?sh|py|[cm]?[jt]s|rb|pl|ps1)$/.test(subject.path);
  return subject && !isScript && PLAIN_PROGRAM.test(subject.program) ? subject.program : undefined;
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

function phraseOf({ call, result }: FinishedCall, { kind, phrase, name }: Obstacle): string | undefined {
  const command = call.kind === 'shell' ? call.command : '';
  // A file's name belongs in a trigger only when that file is what the failure is about.
  const isOneOff = (word: string): boolean => {
    const file = FILE_NAME.exec(word)?.[0];
    if (word.includes(REDACTED)) return true;
    if (!file || (name && word.includes(name))) return false;
    return kind === 'code' || command.includes(file);
  };
  return [phrase, ...(readFailure(call, result)?.lines ?? []).map((line) => stablePhrase(line.replace(NPM_MARK, '')))]
    .flatMap((line = '') => {
      const pieces = line.replace(/\S+/g, (word) => (isOneOff(word) ? '\n' : word)).split('\n');
      return pieces.map((piece) => plainText(piece).replace(/\s+/g, ' ').trim()).sort((a, b) => b.length - a.length);
    })
    .find((piece) => !isBroadPhrase(piece));
}
