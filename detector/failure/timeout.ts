import type { Digester } from '../../config/index.ts';
import type { Result } from '../call.ts';
import { isBuild } from '../shell/effect.ts';
import type { ShellLine } from '../shell/line.ts';
import { INTERPRETERS } from '../shell/programs.ts';
import { type Fingerprint, partsOf } from './fingerprint.ts';
import type { OutputLine } from './line-kinds.ts';
import { normaliseLine } from './normalise.ts';
import { TIMED_OUT } from './verdict.ts';
import { TIME_LIMIT } from './wordings.ts';

/** A command that is killed may print something else each time. It is known by what it ran, and by where it stopped. */
export function timeoutOf(
  lines: OutputLine[],
  { exitCode }: Result,
  line: ShellLine | undefined,
  digest: Digester,
): Fingerprint | undefined {
  const { program = '', args = [], words = [], wrappers = [] } = line?.subject ?? {};
  const hitOwnLimit = exitCode === TIMED_OUT && wrappers.includes('timeout');
  const texts = lines.map(({ text }) => text);
  // Agents say so above or below whatever the command had printed by then.
  if (!hitOwnLimit && ![texts[0], texts.at(-1)].some((text) => TIME_LIMIT.test(text ?? ''))) return undefined;
  const operands = args.filter((arg) => !arg.startsWith('-'));
  const target = [...(INTERPRETERS.has(program) ? [] : [program]), ...operands].join(' ').replace(/^\.\//, '');
  const prompt = texts
    .filter((text) => !TIME_LIMIT.test(text))
    .slice(-1)
    .map(normaliseLine);
  // A limit that the agent chose says nothing about another command, and nor does one slow installer. But a script is
  // rewritten under ever new names.
  const work = hitOwnLimit ? target : (line?.commands.find(isBuild)?.program ?? '');
  return {
    // A longer limit is a change, and shows only in the command's words.
    failure: digest([...words, ...prompt].join(' ')),
    symptoms: { timeout: digest(work), errors: partsOf([target, ...prompt], digest) },
  };
}
