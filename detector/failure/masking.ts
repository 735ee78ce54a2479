import type { Result } from '../call.ts';
import type { ShellCommand } from '../shell/commands.ts';
import { isCheck } from '../shell/effect.ts';
import type { ShellLine } from '../shell/line.ts';
import { BUILDS, WITH_VERBS } from '../shell/programs.ts';
import { classify, type Line } from './line-kinds.ts';
import { outputLines } from './output-lines.ts';

const PRINTS_TEXT = /^(?:awk|bat|cat|curl|docker|gh|git|grep|head|journalctl|kubectl|rg|sed|tail|wget)$/;
const NAMES_LOG = /\.log\b/;
const KEEPS_ENDS = /^(?:head|tail|tee|cat)$/;
/** The lines that a verdict is looked for in, when no failure has shown. */
const CLOSING_LENGTH = 1000;

/** A count of failures always does. After a tool's word that all passed, what it logged before means nothing. */
export function provesFailure(lines: Line[]): boolean {
  const passedAt = lines.findLastIndex(({ kind }) => kind === 'passed');
  return lines.some(({ kind }, index) => {
    if (kind === 'trace') return passedAt < 0;
    return kind === 'summary' || (index > passedAt && (kind === 'test' || kind === 'error' || kind === 'verdict'));
  });
}

/** In `mkdir out; cat ci.log` an error belongs to the file. In `make > log; cat log` it belongs to the run. */
export function printsOthersText({ commands }: ShellLine, output: string): boolean {
  if (commands.some(testsOrBuilds) || /^(?:curl|wget|fatal): /.test(output)) return false;
  const saved = commands.flatMap(({ effect, writes }) => (effect === 'run' ? writes : []));
  return commands.some(({ role, program, effect, args, input = '', writes, joint }) => {
    if (role !== 'work' || writes.length > 0 || args.some((arg) => saved.includes(arg))) return false;
    const feedsRun = joint === '|' && commands.some((other) => other.effect === 'run');
    const isShown = effect === 'look' ? !feedsRun : program === 'curl' || program === 'wget';
    return PRINTS_TEXT.test(program) ? isShown : [input, ...args].some((arg) => NAMES_LOG.test(arg));
  });
}

/** Behind a filter, a tool is believed only when it says that it passed, or says nothing at all. */
export function mayHideFailure({ hidesExitCode, commands }: ShellLine, { output }: Result): boolean {
  if (!hidesExitCode) return false;
  if (output.trim() === '') return commands.some(({ role, program }) => role === 'filter' && !KEEPS_ENDS.test(program));
  return !classify(outputLines(output.slice(-CLOSING_LENGTH))).some(({ kind }) => kind === 'passed');
}

function testsOrBuilds(command: ShellCommand): boolean {
  const { program, effect } = command;
  const isBuilder = BUILDS.has(program) || program === 'tsc' || (WITH_VERBS.has(program) && program !== 'git');
  return isCheck(command) || (effect === 'change' && isBuilder);
}
