import { closeSync, lstatSync, openSync, readSync } from 'node:fs';
import { type Call, inBackground, pastTimeLimit, type Result } from '../../detector/index.ts';
import { isJsonObject } from '../../text/index.ts';
import type { ReportedJobEnd } from '../agent.ts';
import { textField } from '../payload.ts';

// Claude Code calls them background tasks.

/** As much as the detector reads of an output's two ends together. */
const MAX_OUTPUT_BYTES = 128 * 1024;
const NOTICE_LENGTH = 2000;
/** What the model is told, which is all that a subagent's transcript keeps. */
const NOTICE =
  /(?:^|\n)Command (?:(did not complete within its \S{1,12}(?: \S{1,4})? timeout) and was moved to the background \(|running in background with |was manually backgrounded by user with )ID: ([\w-]+)/;
const SUMMARY =
  /<summary>Background command "(.*)" (?:completed \(|failed with )exit code (-?\d{1,10})[^<]*<\/summary>/s;
const OUTPUT_FILE = /[\\/]tasks[\\/]([\w-]+)\.output["']?(?: 2>\S+)?$/;
const EXIT_TRAILER = /\n*\[exited with code (-?\d{1,10})\]\s{0,4}$/;
const LINE_NUMBERS = /^ {0,8}\d+[\t→]/gm;

/** The result of a shell call that returned with its command still running, from its response in either form. */
export function runningResult(call: Call, response: unknown, output: string): Result | undefined {
  const job = textField(response, 'backgroundTaskId');
  if (job && isJsonObject(response)) {
    return response.timedOutAfterMs ? pastTimeLimit(call, job, output) : inBackground(job, output);
  }
  const closing = isJsonObject(response) ? '' : output.slice(-NOTICE_LENGTH);
  const notice = NOTICE.exec(closing);
  if (!notice) return undefined;
  const [, hasTimedOut, id = ''] = notice;
  const printed = output.slice(0, output.length - closing.length + notice.index);
  return hasTimedOut ? pastTimeLimit(call, id, printed) : inBackground(id, printed);
}

/** The commands whose ends a prompt of Claude Code's own announces. Their output is in a file. */
export function notifiedEnds(prompt: string): ReportedJobEnd[] {
  return prompt
    .split('<task-notification>')
    .slice(1)
    .flatMap((notification) => {
      const field = (name: string): string => new RegExp(`<${name}>([^<]*)<`).exec(notification)?.[1] ?? '';
      const [, command, exitCode] = SUMMARY.exec(notification.slice(notification.indexOf('<summary>'))) ?? [];
      const [job, file] = [field('task-id'), field('output-file')];
      if (exitCode === undefined) return [];
      const output = file.endsWith(`${job}.output`) ? readOutput(file)?.replace(EXIT_TRAILER, '') : undefined;
      return [{ job, exitCode: Number(exitCode), output, command }];
    });
}

/** In versions that have `TaskOutput` or `BashOutput`, an end that the model has asked for is not announced. */
export function polledEnds({ tool }: Call, response: unknown): ReportedJobEnd[] {
  if (!isJsonObject(response) || (tool !== 'TaskOutput' && tool !== 'BashOutput')) return [];
  const task = isJsonObject(response.task) ? response.task : response;
  const job = textField(task, 'task_id') ?? textField(task, 'shellId');
  if (job === undefined || typeof task.exitCode !== 'number') return [];
  const output = ['output', 'stdout', 'stderr'].flatMap((key) => textField(task, key) || []).join('\n');
  return [{ job, exitCode: task.exitCode, output, command: textField(task, 'command') }];
}

/** What a call has shown of a job's output file. The file is temporary, so an old transcript has nothing else. */
export function shownOutput(call: Call, shown: string): { job: string; exitCode?: number; output: string } | undefined {
  const isPrinted = call.kind === 'shell' && /^(?:cat|tail) /.test(call.command);
  const path = isPrinted ? call.command : call.tool === 'Read' && call.kind === 'read' ? call.path : undefined;
  const job = OUTPUT_FILE.exec(path?.slice(-200) ?? '')?.[1];
  if (job === undefined) return undefined;
  const [text = ''] = (isPrinted ? shown : shown.replace(LINE_NUMBERS, '')).split('<system-reminder>');
  const trailer = EXIT_TRAILER.exec(text.slice(-100));
  if (!trailer) return { job, output: text };
  return { job, exitCode: Number(trailer[1]), output: text.slice(0, -trailer[0].length) };
}

/** The file's end, where a verdict is. */
function readOutput(file: string): string | undefined {
  let descriptor: number | undefined;
  try {
    const stats = lstatSync(file);
    if (!stats.isFile()) return undefined;
    descriptor = openSync(file, 'r');
    const bytes = Buffer.alloc(Math.min(stats.size, MAX_OUTPUT_BYTES));
    return bytes.toString('utf8', 0, readSync(descriptor, bytes, 0, bytes.length, stats.size - bytes.length));
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
