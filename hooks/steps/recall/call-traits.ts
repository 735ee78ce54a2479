import type { Digest, Digester } from '../../../config/index.ts';
import { type Call, isCheck, readShellLine, verbOf } from '../../../detector/index.ts';
import { type CallOrCommand, fixKeywords, wordsOfCall } from '../../../lessons/recall/index.ts';
import type { Observed } from '../../step.ts';
import type { Recalled, Watch } from './state.ts';

/** What a finished call is compared by, in digests, so that a session's state holds no text. */
export interface CallTraits extends Pick<Watch, 'job' | 'purpose'> {
  words: Set<Digest>;
}

export function traitsOf(call: Call | undefined, digest: Digester): CallTraits {
  const words = new Set((call ? wordsOfCall(call) : []).map(digest));
  const subject = call?.kind === 'shell' ? readShellLine(call.command).subject : undefined;
  if (!subject) return { words };
  const verb = verbOf(subject) ?? '';
  return { words, job: digest(`${subject.program} ${verb}`), purpose: digest(isCheck(subject) ? '(check)' : verb) };
}

export function digestedKeywords(fix: string, failed: CallOrCommand | undefined, digest: Digester): Digest[][] {
  return fixKeywords(fix, failed).map((keywords) => keywords.map(digest));
}

export function hasFixKeywords({ cues }: Pick<Recalled, 'cues'>, { words }: CallTraits): boolean {
  return cues.some((keywords) => keywords.every((word) => words.has(word)));
}

/** A fix that is all prose is taken to be followed by any change. */
export function follows(recalled: Recalled, { attempt }: Observed, traits: CallTraits): boolean {
  if (recalled.cues.length > 0) return hasFixKeywords(recalled, traits);
  return attempt.effect === 'change' && attempt.outcome !== 'failed' && attempt.action !== recalled.watch?.action;
}
