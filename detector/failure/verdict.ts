import type { Call, Result } from '../call.ts';
import { isCheck } from '../shell/effect.ts';
import { isActive, readShellLine, type ShellLine } from '../shell/line.ts';
import { CLOSING_LENGTH, echoesFailure, endsOnError, printsOthersText, provesFailure } from './hidden-exit.ts';
import { classify, type OutputLine } from './line-kinds.ts';
import { outputLines } from './output-lines.ts';
import { EMPTY_SEARCH, ERROR_WORDS } from './wordings.ts';

export interface FailureVerdict {
  /** `suspect`: the outcome is unknown, and the output speaks of an error in no known format. */
  kind: 'failed' | 'masked' | 'suspect';
  lines: OutputLine[];
}

const ANSWERS_BY_EXIT_CODE =
  /^(?:\[\[?|ack|ag|cmp|command|diff|[efz]?grep|find|findstr|hash|jq|lsof|pgrep|pidof|pkill|rg|test|type|where|which)$/;
const SERVING = /\b(?:listening|serving|ready in|running (?:on|at))\b|:\/\/localhost/i;
export const TIMED_OUT = 124;
const INTERRUPTED = 130;

export function wasSkipped({ status, exitCode }: Result): boolean {
  return status === 'skipped' || exitCode === INTERRUPTED;
}

/** Whether a finished call failed. Undefined when it did not, or says nothing either way. */
export function judge(call: Call | undefined, result: Result): FailureVerdict | undefined {
  if (wasSkipped(result)) return undefined;
  if (call?.kind === 'shell') return judgeShell(readShellLine(call.command), result);
  if (result.status === 'failed') {
    const isEmptySearch = call && call.kind !== 'edit' && EMPTY_SEARCH.test(result.output);
    return isEmptySearch ? undefined : { kind: 'failed', lines: linesOf(result) };
  }
  const opensWithError = /^\W{0,4}(?:error|failed)\b/i.test(result.output);
  const isSuspect = result.status === 'unknown' && call?.kind === 'mcp' && opensWithError;
  return isSuspect ? { kind: 'suspect', lines: linesOf(result) } : undefined;
}

function judgeShell(line: ShellLine, result: Result): FailureVerdict | undefined {
  if (wasStoppedOnPurpose(line, result)) return undefined;
  const runsSomething = line.commands.some(isActive);
  if (result.status === 'failed' && !isMereAnswer(line, result)) {
    return runsSomething || line.effect === 'wait' || result.output.trim()
      ? { kind: 'failed', lines: linesOf(result, line) }
      : undefined;
  }
  if (!runsSomething) return result.status === 'unknown' ? judgeLook(line, result) : undefined;
  if (result.status === 'ok' && !line.hidesExitCode && !printsOwnTraceback(line, result.output)) return undefined;
  if (echoesFailure(line, result.output))
    return { kind: 'masked', lines: classify(outputLines(result.output).slice(0, -1)) };
  if (result.status !== 'failed' && printsOthersText(line, result.output)) return undefined;
  const lines = linesOf(result, line);
  if (provesFailure(lines) || endsOnError(line, lines))
    return { kind: result.status === 'failed' ? 'failed' : 'masked', lines };
  if (result.status === 'ok' || lines.some(({ kind }) => kind === 'passed')) return undefined;
  if (!lines.slice(-3).some(({ text }) => complains(text))) return undefined;
  if (result.status === 'unknown') return { kind: 'suspect', lines };
  // The search at the end of `build && grep …` may never have run.
  return line.hidesExitCode ? undefined : { kind: 'failed', lines };
}

/** `head` closes the pipe once it has read enough, and `timeout` is how a server is tried out or a log followed. */
function wasStoppedOnPurpose({ commands, effect }: ShellLine, { output, exitCode }: Result): boolean {
  const closing = output.slice(-CLOSING_LENGTH);
  if (commands.at(-1)?.program === 'head') return closing.includes('BrokenPipeError') || closing.includes('EPIPE');
  if (exitCode === TIMED_OUT && effect === 'look') return commands.some(({ args }) => args.includes('-f'));
  return exitCode === TIMED_OUT && !commands.some(isCheck) && SERVING.test(closing) && !ERROR_WORDS.test(closing);
}

/** A Python script that catches an exception, prints its traceback and ends on an error has failed too. */
function printsOwnTraceback({ subject }: ShellLine, output: string): boolean {
  if (subject?.program !== 'python' || !output.includes('Traceback (most recent') || isCheck(subject)) return false;
  const showsFile = [subject.input, ...subject.args].some((code) => code?.includes('.read'));
  return !showsFile && complains(outputLines(output.slice(-CLOSING_LENGTH)).at(-1) ?? '');
}

/** A read-only command prints files, so only an error that starts with the program's own name counts. */
function judgeLook({ subject }: ShellLine, result: Result): FailureVerdict | undefined {
  const isComplaint =
    result.output.startsWith(`${subject?.program}: `) && ERROR_WORDS.test(result.output.slice(0, 400));
  return isComplaint ? { kind: 'suspect', lines: linesOf(result) } : undefined;
}

function complains(text: string): boolean {
  return ERROR_WORDS.test(
    text.replace(/\b(?:0|no|without) (?:errors?|fail\w*)|(?:errors?|fail\w*)[:= ]{1,2}0\b/gi, ''),
  );
}

/** For a search or a comparison, exit code 1 means "no". */
function isMereAnswer({ commands }: ShellLine, { exitCode = 1 }: Result): boolean {
  const last = commands.findLast(({ role, program }) => role !== 'steering' && program !== 'echo');
  if (!last || (exitCode !== 1 && !(exitCode === 123 && last.wrappers.includes('xargs')))) return false;
  if (last.program === 'git')
    return last.args.some((arg) => /^(?:grep|diff|check-ignore|config|merge-base|rev-parse|show-ref)$/.test(arg));
  const asksForPackage = last.effect === 'look' && /^(?:outdated|ls|why)$/.test(last.args[0] ?? '');
  return asksForPackage || ANSWERS_BY_EXIT_CODE.test(last.program);
}

/** What the agent had the line echo, such as `attempt 2`, is no part of the failure, unless it is all of it. */
function linesOf({ output }: Result, line?: ShellLine): OutputLine[] {
  const echoed = line?.commands.flatMap(({ program, args }) => (program === 'echo' ? args.join(' ') : []));
  const all = outputLines(output);
  const own = all.filter((text) => !echoed?.includes(text));
  return classify(own.length > 0 ? own : all);
}
