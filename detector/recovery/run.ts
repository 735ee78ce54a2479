import type { FinishedCall } from '../call.ts';
import { type Cause, isGeneral, type Reading, readCauses, WEIGHTS } from '../failure/causes.ts';
import { mayComplain, mayHideFailure, printsOthersText } from '../failure/hidden-exit.ts';
import { judge, wasSkipped } from '../failure/verdict.ts';
import { readShellLine, type ShellLine } from '../shell/line.ts';
import { isPathLike } from '../words.ts';
import { type Command, commandsIn } from './command.ts';
import { isCheckJob } from './jobs.ts';
import { suspectsOf } from './suspects.ts';

/** A shell call, read for what it can teach. It holds raw text, so it is never stored. */
export interface Run extends Reading {
  finished: FinishedCall;
  line: string;
  commands: Command[];
  /** `unseen`: a filter may have hidden a failure. `blank`: nothing shows how it went. */
  outcome: 'failed' | 'passed' | 'unseen' | 'blank';
  /** The search that its output went through, which shows only some lines. */
  search?: string;
}

/** A tool that refuses to run says so in few lines. In a longer output the same words may be a log's. */
const MAX_REFUSAL_LENGTH = 2500;
const MAY_REFUSE = /error|fatal|not found|no such|illegal|unknown|invalid|denied|matched no|no matches/i;
const REFUSES = /^(?:[\w./-]+:(?: line)? ?\d*:? )?(?:error|fatal)\b[^:]{0,12}:/i;
const COMPLAINT =
  /(?<![\w/.-])(?:\w*(?:Error|Exception)|error|ERROR|[Ff]atal|FATAL|[Ff]ailed|[Cc]annot|[Cc]ould not|[Uu]nable|[Uu]nknown|[Ii]nvalid|[Mm]issing|[Nn]o such|bad|not (?:found|met)|refused|denied|requires)(?![\w/-]|\.\w)/;
const SEARCHES = /grep|^rg$|^wc$/;
const NOTHING: Reading = { causes: [], isInCode: false };

export function readRun(finished: FinishedCall, files: ReadonlySet<string> = new Set()): Run {
  const { call, result } = finished;
  const line = call.kind === 'shell' ? call.command : '';
  const shell = readShellLine(line);
  const commands = commandsIn(line, call.cwd);
  const search = shell.commands.find(({ role, program }) => role === 'filter' && SEARCHES.test(program))?.text;
  const run = { finished, line, commands, search };
  if (wasSkipped(result)) return { ...run, ...NOTHING, outcome: 'blank' };
  const isFailed = judge(call, result) !== undefined;
  const isOpen = result.status !== 'ok' || shell.commands.slice(0, -1).some(({ joint }) => joint !== '&&');
  const isHidden = mayHideFailure(shell, result);
  const isShort = result.output.length <= MAX_REFUSAL_LENGTH;
  const mayBeHiddenFailure = !isFailed && isHidden && mayComplain(shell, result.output);
  if (isFailed || result.status === 'failed' || mayBeHiddenFailure || (isShort && MAY_REFUSE.test(result.output))) {
    const operands = commands.flatMap(({ args }) => args.filter((arg) => !arg.startsWith('-') && isPathLike(arg)));
    const reading = readCauses(result.output, { files, operands: operands.filter(({ length }) => length > 2) });
    const isRefused = isShort && reading.causes.some((cause) => isRefusal(cause, shell, result.output, isOpen));
    if (isFailed || isRefused || (mayBeHiddenFailure && reading.causes.some(isComplaint)))
      return { ...run, ...reading, causes: withJob(reading.causes, commands), outcome: 'failed' };
  }
  if (!isHidden) return { ...run, ...NOTHING, outcome: 'passed' };
  return { ...run, ...NOTHING, outcome: result.output.trim() === '' ? 'blank' : 'unseen' };
}

/** How a finished call went, by the same reading that learning uses. */
export function outcomeOf(finished: FinishedCall): Run['outcome'] {
  const { call, result } = finished;
  if (call.kind !== 'shell') return judge(call, result) ? 'failed' : 'blank';
  const { outcome, commands } = readRun(finished);
  // What a look prints is some file's text.
  return outcome === 'passed' && commands.every(({ source }) => source.effect === 'look') ? 'blank' : outcome;
}

/** General words are one obstacle only for one job. */
function withJob(causes: Cause[], commands: Command[]): Cause[] {
  const { job, task } = suspectsOf({ commands, causes }).at(-1) ?? {};
  const scope = isCheckJob(job) ? job : task;
  return causes.map((cause) => (isGeneral(cause) ? { ...cause, id: `${scope} ${cause.id}` } : cause));
}

/** Whether a line, in an output that no exit code vouches for, is a program of the call complaining. */
function isRefusal({ line, weight, kind }: Cause, shell: ShellLine, output: string, isOpen: boolean): boolean {
  if (/^(?:\(eval\)|(?:\S*\/)?(?:ba|z)?sh):/.test(line)) return isOpen || output.trim() === line;
  if (!isOpen) return false;
  const speaker = /^(?:\S*\/)?([\w.-]+): ?/.exec(line)?.[1] ?? '';
  if (shell.commands.some(({ words }) => words.some((word) => word === speaker || word.endsWith(`/${speaker}`))))
    return kind !== 'code' && weight >= WEIGHTS.error;
  return (
    shell.effect !== 'look' && !printsOthersText(shell, output) && (weight === WEIGHTS.known || REFUSES.test(line))
  );
}

function isComplaint({ weight, line }: Cause): boolean {
  return weight > WEIGHTS.error || (weight === WEIGHTS.error && COMPLAINT.test(line));
}
