import { relative, resolve } from 'node:path';
import { isInside } from '../../config/index.ts';
import { type Call, readShellLine } from '../../detector/index.ts';
import { oneLine, redact, safeText, shorten } from '../../text/index.ts';

const MAX_INLINE_LENGTH = 300;
const MAX_BLOCK_LENGTH = 600;
const MAX_BLOCK_LINES = 12;
/** Of a longer command only the start is quoted, so no more of it need be tidied. */
const MAX_TIDIED_LENGTH = 8000;
const MESSAGE =
  /(\s(?:-[a-z]{0,2}m|--message|--title|--body)[ =]?)(?:"\$\(cat <<.{0,4000}?\n\s{0,8}\)"|"(?:[^"\\]|\\.){0,4000}"|'[^']{0,4000}'|(?<=[ =])[^\s;&|"']{1,200})/gs;
const TAKES_MESSAGE = /^(?:git|gh|hg|jj|svn)$/;
const ENDS_PROCESS = /^(?:kill|taskkill|Stop-Process)$/i;
const PROCESS_ID = /(?<= )\d{3,7}(?= |$)/g;
const RUNS_CONTAINERS = /^(?:docker|podman)$/;
const CONTAINER_ID = /(?<= )[0-9a-f]{12,64}(?= |$)/g;
const ERRAND = /^(?:git (?:add|commit|push|status)|gh pr|(?:npm|pnpm|yarn|cargo) publish)\b/;
const SHAPES_OUTPUT = /^(?:head|tail|cat|grep|less)$/;
const HIDDEN = /[\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;

/** A command as a lesson gives it: redacted, and without what was that day's alone, output filters or an idle `cd`. */
export function tidyCommand(command: string, cwd: string): string {
  let text = safeText(command).slice(0, MAX_TIDIED_LENGTH).trim();
  const { commands } = readShellLine(text);
  for (const { role, program, text: written } of commands.toReversed()) {
    const rest = text.endsWith(written) ? text.slice(0, -written.length).trimEnd() : '';
    if (role !== 'filter' || !SHAPES_OUTPUT.test(program) || !rest.endsWith('|')) break;
    text = rest.slice(0, -1).trimEnd();
  }
  for (const { program, text: written } of commands) {
    text = text.replace(written, () => withoutOneOffs(program, written));
  }
  const [first] = commands;
  if (first?.path === 'cd' && first.args[0] === cwd && first.joint === '&&') text = text.slice(text.indexOf('&&') + 2);
  return text.replace(/ 2>&1$/, '').trim();
}

/** A chain without the commit or release that the agent put on the same line, unless that is the program that failed. */
export function withoutErrands(chain: string, failed: Call | undefined): string {
  const { commands } = readShellLine(chain);
  if (commands.map(({ text }) => text).join(' && ') !== chain) return chain;
  const failing = failed?.kind === 'shell' ? readShellLine(failed.command).commands : [];
  const isErrand = (text: string, program: string): boolean =>
    ERRAND.test(text) &&
    !failing.some((one) => one.program === program && (program === 'git' || ERRAND.test(one.text)));
  const kept = commands.filter(({ text, program }) => !isErrand(text, program));
  return kept.map(({ text }) => text).join(' && ') || chain;
}

function withoutOneOffs(program: string, written: string): string {
  if (TAKES_MESSAGE.test(program)) return written.replace(MESSAGE, '$1"<message>"');
  if (ENDS_PROCESS.test(program)) return written.replace(PROCESS_ID, '<pid>');
  return RUNS_CONTAINERS.test(program) ? written.replace(CONTAINER_ID, '<container>') : written;
}

/** Text as Markdown code on one line. No backtick in it can end the quotation. */
export function inlineCode(text: string): string {
  const line = oneLine(text.replace(HIDDEN, ''), MAX_INLINE_LENGTH);
  const [ticks, pad] = [fenceFor(line, 1), line.includes('`') ? ' ' : ''];
  return `${ticks}${pad}${line}${pad}${ticks}`;
}

export function codeBlock(text: string): string {
  const lines = shorten(text.replace(HIDDEN, ''), MAX_BLOCK_LENGTH).split('\n');
  const kept = lines.length > MAX_BLOCK_LINES ? [...lines.slice(0, MAX_BLOCK_LINES), '…'] : lines;
  return [fenceFor(text, 3), ...kept, fenceFor(text, 3)].join('\n');
}

export function fitsInline(text: string): boolean {
  return text.length <= MAX_INLINE_LENGTH && !text.includes('\n');
}

/** A path as it reads in any worktree of the project. */
export function projectPath(path: string, { cwd }: Call, root: string): string {
  const absolute = resolve(cwd, path);
  return redact(isInside(absolute, root) ? relative(root, absolute).replaceAll('\\', '/') || '.' : absolute);
}

function fenceFor(text: string, shortest: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(shortest, longest + 1));
}
