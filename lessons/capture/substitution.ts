import { type Call, readShellLine, WITH_VERBS } from '../../detector/index.ts';
import { fitsInline, inlineCode, projectPath, tidyCommand } from './quote.ts';

const PLAIN_WORDS = /^[\w./=@:+ -]{1,100}$/;
const LEADING_CD = /^cd \S+ && /;
const JOINT_AT_END = /(?:&&|;) $/;

interface Setting {
  root: string;
  /** Then the program is all that was wrong, whatever it was asked to do. */
  isProgramMissing: boolean;
}

/**
 * The fix as what changed about a command, when the rest of it stayed. That rest was the day's work, and a lesson that
 * repeated it would have a later session run `manage.py flush` for want of a `python`. What failed and where it ran
 * are not set as code, which would make them signs of following the lesson.
 */
export function substitutionOf(failed: Call, worked: Call, { root, isProgramMissing }: Setting): string | undefined {
  if (failed.kind !== 'shell' || worked.kind !== 'shell') return undefined;
  const lines = [failed, worked].map(({ command, cwd }) => tidyCommand(command, cwd));
  const sharedCd = LEADING_CD.exec(lines[0] ?? '')?.[0] ?? '';
  const [one = '', other = ''] = lines.map((line) => line.slice(lines[1]?.startsWith(sharedCd) ? sharedCd.length : 0));
  if (failed.cwd !== worked.cwd) {
    const folder = projectPath('.', worked, root);
    const place = folder === '.' ? "the project's root" : JSON.stringify(folder);
    return one === other ? `Run the command that failed in ${place}.` : undefined;
  }
  const lead = other.endsWith(one) ? other.slice(0, -one.length) : '';
  if (JOINT_AT_END.test(lead) && fitsInline(lead)) return `Put ${inlineCode(lead)} before the command that failed.`;
  return swapOf(one, other, isProgramMissing);
}

export function changesFolder(failed: Call, worked: Call): boolean {
  const cdOf = (call: Call): string | undefined =>
    call.kind === 'shell' ? LEADING_CD.exec(tidyCommand(call.command, call.cwd))?.[0] : undefined;
  return failed.cwd !== worked.cwd || cdOf(failed) !== cdOf(worked);
}

function swapOf(one: string, other: string, isProgramMissing: boolean): string | undefined {
  const [command] = readShellLine(one).commands;
  if (!command) return undefined;
  const hasVerb = WITH_VERBS.has(command.program) && !isProgramMissing;
  const words = one.split(' ');
  const before = words.slice(0, command.words.length - command.args.length + Number(hasVerb)).join(' ');
  const rest = one.slice(before.length);
  if (rest === '') return undefined;
  const isKept = other.endsWith(rest);
  const restAt = isKept ? other.length - rest.length : `${other} `.indexOf(` ${rest.split(' ')[1]} `);
  if (restAt <= 0 || !(isKept || isProgramMissing)) return undefined;
  const after = other.slice(0, restAt);
  if (after === before || !PLAIN_WORDS.test(before) || !PLAIN_WORDS.test(after)) return undefined;
  return `Run ${inlineCode(after)} in place of "${before}"${isKept ? ', with the same arguments' : ''}.`;
}
