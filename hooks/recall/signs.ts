import type { Digest, Digester } from '../../config/digest.ts';
import type { Call } from '../../detector/call.ts';
import { isCheck, verbOf } from '../../detector/shell/effect.ts';
import { readShellLine } from '../../detector/shell/line.ts';
import { cuesOf, type Doing, wordsOfCall } from '../../lessons/cues.ts';
import type { Observed } from '../step.ts';
import type { Recalled, Watch } from './state.ts';

/** What a finished call is compared by, in digests, so that a session's state holds no text. */
export interface Signs extends Pick<Watch, 'job' | 'purpose'> {
  words: Set<Digest>;
}

export function signsOf(call: Call | undefined, digest: Digester): Signs {
  const words = new Set((call ? wordsOfCall(call) : []).map(digest));
  const subject = call?.kind === 'shell' ? readShellLine(call.command).subject : undefined;
  if (!subject) return { words };
  const verb = verbOf(subject) ?? '';
  return { words, job: digest(`${subject.program} ${verb}`), purpose: digest(isCheck(subject) ? '(check)' : verb) };
}

export function digestedCues(fix: string, failed: Doing | undefined, digest: Digester): Digest[][] {
  return cuesOf(fix, failed).map((cue) => cue.map(digest));
}

export function showsCue({ cues }: Pick<Recalled, 'cues'>, { words }: Signs): boolean {
  return cues.some((cue) => cue.every((word) => words.has(word)));
}

/** A fix that is all prose is taken to be followed by any change. */
export function follows(recalled: Recalled, { attempt }: Observed, signs: Signs): boolean {
  if (recalled.cues.length > 0) return showsCue(recalled, signs);
  return attempt.effect === 'change' && attempt.outcome !== 'failed' && attempt.action !== recalled.watch?.action;
}
