import { headAndTail } from '../../text/index.ts';
import type { Result } from '../call.ts';
import { isBuild, isCheck } from '../shell/effect.ts';
import { isActive, type ShellLine } from '../shell/line.ts';
import { kindOf, type OutputLine } from './line-kinds.ts';
import { outputLines } from './output-lines.ts';
import { ADVICE, ERROR_WORDS, OBJECTION } from './wordings.ts';

const PRINTS_TEXT = /^(?:awk|bat|cat|curl|docker|gh|git|grep|head|journalctl|kubectl|rg|sed|tail|wget)$/;
const NAMES_LOG = /\.log\b/;
const KEEPS_ENDS = /^(?:head|tail|tee|cat)$/;
const LAST_WORD = /^[\w.]+(?:Error|Exception)\b|^(?:[\w-]+: )?(?:[Ee]rror|ERROR|FATAL)(?::| from )/;
const EXIT_CODE = /\$(?:\?|\{PIPESTATUS\[0\]\})$/;
/** The lines that a verdict is looked for in, when no failure has shown. */
export const CLOSING_LENGTH = 1000;
const SEARCHED_LENGTH = 8192;

/** A count of failures always proves one. Other errors do only after the tool's last line that says all passed. */
export function provesFailure(lines: OutputLine[]): boolean {
  const passedAt = lines.findLastIndex(({ kind }) => kind === 'passed');
  return lines.some(({ kind }, index) => {
    if (kind === 'trace') return passedAt < 0;
    return kind === 'tally' || (index > passedAt && (kind === 'test' || kind === 'error' || kind === 'verdict'));
  });
}

/** In any language, output whose last line is an error means that the program crashed. */
export function endsOnError(line: ShellLine, lines: OutputLine[]): boolean {
  const last = line.commands.at(-1);
  const isEnd = last?.role !== 'work' && last?.program !== 'head' && !isSearched(line);
  const text = lines.at(-1)?.text ?? '';
  // A suite may log any error and pass, but not one that kept its code from loading.
  const isFatal = line.commands.some(isCheck) ? text.startsWith('SyntaxError') : LAST_WORD.test(text);
  return isEnd && isFatal && !lines.some(({ kind }) => kind === 'passed');
}

/** After `make; echo "exit $?"` or `make || echo failed` the line exits 0, and only the echo shows the failure. */
export function echoesFailure({ commands, subject }: ShellLine, output: string): boolean {
  const echo = commands.at(-1);
  if (echo?.program !== 'echo') return false;
  const text = echo.args.join(' ');
  const last = outputLines(output.slice(-CLOSING_LENGTH)).at(-1) ?? '';
  const run = commands.slice(0, -1).findLast(({ role }) => role !== 'filter' || !text.includes('PIPESTATUS'));
  if (run !== subject) return false;
  if (run?.joint === '||' && last === text) return /fail|error/i.test(text);
  const label = text.replace(EXIT_CODE, '').trimStart();
  return EXIT_CODE.test(text) && last.startsWith(label) && /^[1-9]\d{0,2}$/.test(last.slice(label.length));
}

/** In `mkdir out; cat ci.log` an error belongs to the file. In `make > log; cat log` it belongs to the run. */
export function printsOthersText({ commands }: ShellLine, output: string): boolean {
  if (commands.some((command) => isCheck(command) || isBuild(command)) || /^(?:curl|wget|fatal): /.test(output))
    return false;
  const saved = commands.flatMap(({ effect, writes }) => (effect === 'run' ? writes : []));
  return commands.some(({ role, program, effect, args, input = '', writes, joint }) => {
    if (role !== 'work' || writes.length > 0 || args.some((arg) => saved.includes(arg))) return false;
    const feedsRun = joint === '|' && commands.some((other) => other.effect === 'run');
    const isShown = effect === 'look' ? !feedsRun : program === 'curl' || program === 'wget';
    return PRINTS_TEXT.test(program) ? isShown : [input, ...args].some((arg) => NAMES_LOG.test(arg));
  });
}

/** Behind a filter, a tool is believed only when it says that it passed, or says nothing at all. */
export function mayHideFailure(line: ShellLine, { output }: Result): boolean {
  if (!line.hidesExitCode) return false;
  return output.trim() === ''
    ? isSearched(line)
    : !outputLines(output.slice(-CLOSING_LENGTH)).some((text) => kindOf(text) === 'passed');
}

function isSearched({ commands }: ShellLine): boolean {
  return commands.some(({ role, program }) => role === 'filter' && !KEEPS_ENDS.test(program));
}

/** Whether a call whose exit code is hidden printed, in words of its own, something that reads like a complaint. */
export function mayComplain(line: ShellLine, output: string): boolean {
  const text = headAndTail(output, SEARCHED_LENGTH);
  const isWorded =
    ERROR_WORDS.test(text) ||
    (text.length <= CLOSING_LENGTH && (ADVICE.test(text) || OBJECTION.test(outputLines(text).at(-1) ?? '')));
  return isWorded && line.commands.some(isActive) && !printsOthersText(line, text);
}
