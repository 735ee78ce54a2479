import type { OutputLine } from './formats.ts';

/** An error that says only that a child process failed. The child's own message is in the lines near it. */
const RELAY = /CalledProcessError: |^Error: Command failed|^error: subprocess-exited/;
/** In lines: far enough to pass the stack of the call that started it. */
const RELAY_REACH = 12;
/** An error with the same text wherever it is thrown. Its location is added, so that a move counts as progress. */
const NAMELESS =
  /index out of range$|by zero$|NullPointerException$|nil pointer deref|^SyntaxError: (?:invalid syntax$|Unexpected token)/;
/** A program's own complaint or score, beside the error that it ends on. */
const FINDING = /\berror"?:|(?:^| )\d+ (?:mismatch|differ|fail|error|pass)|(?:passed|failed):? \d/i;
const FRAME = /^(?:at |File "|[\^~]+$)/;

/** Marks nearby plain lines as values when the error's own text is too generic to show progress. */
export function withContext(lines: OutputLine[]): OutputLine[] {
  const isSuite = lines.some(({ kind }) => kind === 'test' || kind === 'summary');
  const telling = new Set(isSuite ? tapComments(lines) : aroundError(lines));
  return lines.flatMap((line): OutputLine | OutputLine[] => {
    if (!telling.has(line)) return line;
    const value: OutputLine = { text: line.text, kind: 'value' };
    // A frame may be all that a cut view shows of a traceback, so it stays one as well.
    return line.kind === 'trace' ? [line, value] : line.kind ? line : value;
  });
}

function aroundError(lines: OutputLine[]): (OutputLine | undefined)[] {
  const has = (...kinds: OutputLine['kind'][]): boolean => lines.some(({ kind }) => kinds.includes(kind));
  // In no known format, every line counts already.
  if (!has('error', 'trace')) return [];
  const said = lines.filter(({ kind }) => kind === 'message');
  const relayAt = said.every(({ text }) => RELAY.test(text)) ? lines.findIndex(({ text }) => RELAY.test(text)) : -1;
  const isRelayed = (at: number): boolean => relayAt >= 0 && Math.abs(at - relayAt) <= RELAY_REACH;
  const isCode = (at: number): boolean => FRAME.test(lines[at]?.text ?? '') || FRAME.test(lines[at - 1]?.text ?? '');
  return [...lines.filter(({ text }, at) => !isCode(at) && (isRelayed(at) || FINDING.test(text))), placeOfCrash(lines)];
}

/** The source line that a syntax error points into, or else the innermost function. */
function placeOfCrash(lines: OutputLine[]): OutputLine | undefined {
  const at = lines.findLastIndex(({ text }) => NAMELESS.test(text));
  if (at < 0) return undefined;
  if (lines[at]?.text.startsWith('SyntaxError')) return lines[at - 1]?.text.includes('^') ? lines[at - 2] : undefined;
  const python = lines.slice(0, at).findLast(({ text }) => text.startsWith('File "'));
  if (python) return python.text.endsWith('<module>') ? undefined : python;
  return lines.slice(at).find(({ text }) => /^at |^\S+\.go:\d/.test(text));
}

/** TAP explains a failed test in the comments under it. */
function tapComments(lines: OutputLine[]): OutputLine[] {
  let isOpen = false;
  return lines.filter(({ text }) => {
    isOpen = text.startsWith('not ok ') || (isOpen && text.startsWith('# '));
    return isOpen;
  });
}
