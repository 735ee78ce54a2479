import { withContext } from './context.ts';
import { FORMATS, type LineKind, type OutputLine, type ToolFormat } from './formats.ts';

const MESSAGE =
  /^(?:Caused by: |Uncaught )?[\w.$:]*(?:Error|Exception|Failure|Exit|\wWarning)(?: \[\w+\])?(?::|$)|^(?:error|panic): |^expect\(.*\)\.\w|^assertion .*failed|^\S+_test\.go:\d+: /;
const VALUE =
  /^(?:Expected|Received|expected|[Aa]ctual|(?:but )?got|want|left|right)\b[\w ]{0,24}:|^[-+](?![-+]| (?:Expected|Received|expected|actual|\d+ ×)(?: |$)) *\S|^\S+ [!=]== \S+$|^E {4,}\S|^(?:Type|Property|Argument of type|Types of \w+) '|^remote: (?!\w+ (?:objects|deltas)|Total )|^expected |^(?:\[ERROR\] +)?(?:symbol|message): |^\S+\.py:\d+: assert |^(?:\w+ )?(?:[Aa]ccuracy|[Ss]core|[Ll]oss)[:=] ?\d|^--> |^\|[ |_-]*\^+ \w/;
/** Turbo and Docker Compose put a task's name before each of its lines. */
const TASK_PREFIX = /^(?:@?[\w./-]+:(?:test|build|lint|check|typecheck)[\w:-]*:|[\w-]+[-_]\d +\|) +/;
/** What broke is said on the next line. */
const LEAD_IN = /^thread '.* panicked at \S+:$|^[\w.:]*(?:Error|Exception):$|^error: \|-$/;
/** ESLint names the file once, above its findings. */
const LINT_FINDING = /^\d+:\d+ +(?:error|warning) /;
const BARE_EXCEPTION = /^(?:AssertionError|NotImplementedError)$/;
/** Mocha and RSpec number their failures, as any list may. */
const NUMBERED = /^\d+\) \S/;
const FRAME = /^(?:at |File "|[#❯⎯>] ?|note: |stack|\d+ ?\|)/;
/** Jest's title and Gradle's failed task, above what was thrown in no particular form. */
const HEADING = /^● .* › |^Execution failed for task/;
const MAX_DETAILS = 3;

function ofEveryFormat(kind: keyof ToolFormat): [LineKind, RegExp][] {
  return Object.values(FORMATS).flatMap((format) => (format[kind] ? [[kind, format[kind]]] : []));
}

const PASSED = ofEveryFormat('passed');
const PATTERNS: [LineKind, RegExp][] = [
  ...ofEveryFormat('summary'),
  ...PASSED,
  ...ofEveryFormat('test'),
  ...ofEveryFormat('error'),
  ...ofEveryFormat('verdict'),
  ...ofEveryFormat('trace'),
  ['message', MESSAGE],
  ['value', VALUE],
];

export function saysPassed(line: string): boolean {
  return PASSED.some(([, pattern]) => pattern.test(line));
}

/** What each line is, by the first kind that fits it. */
export function classify(lines: string[]): OutputLine[] {
  const classified = lines.map((line): OutputLine => {
    const text = line.replace(TASK_PREFIX, '');
    return { text, kind: PATTERNS.find(([, pattern]) => pattern.test(text))?.[0] };
  });
  const hasSummary = classified.some(({ kind }) => kind === 'summary');
  const placed = classified.map(({ text, kind }, index) => ({
    text,
    kind: kind ?? (hasSummary && NUMBERED.test(text) ? 'test' : kindByNeighbours(lines, index)),
  }));
  return withContext(withDetails(placed));
}

/** A message that breaks off goes on in the next few lines, and the value that tells progress is often there. */
function withDetails(lines: OutputLine[]): OutputLine[] {
  let open = 0;
  return lines.map((line, index) => {
    const { text, kind } = line;
    const isDetail = open-- > 0 && kind === undefined && !FRAME.test(text);
    if (!isDetail && kind !== 'message' && kind !== 'value') open = 0;
    const isTitle =
      kind === undefined && lines[index - 1]?.kind === 'test' && NUMBERED.test(lines[index - 1]?.text ?? '');
    const breaksOff = text.endsWith(':') || text.includes(' validation error');
    if (
      text === 'Received' ||
      (kind === 'error' && /error:(?: \[\S+\])?$/.test(text)) ||
      (breaksOff && (kind === 'message' || isTitle))
    )
      open = MAX_DETAILS;
    return isDetail ? { text, kind: 'value' } : line;
  });
}

/** An exception without a message is told by the source line above it, over the marks that point into it. */
function kindByNeighbours(lines: string[], index: number): LineKind | undefined {
  const [previous = '', next = '', afterNext = ''] = [lines[index - 1], lines[index + 1], lines[index + 2]];
  if (LEAD_IN.test(previous)) return 'message';
  if (HEADING.test(previous)) return 'value';
  if (LINT_FINDING.test(next) && !LINT_FINDING.test(lines[index] ?? '')) return 'value';
  return previous.startsWith('File "') && BARE_EXCEPTION.test(/^[~^]+$/.test(next) ? afterNext : next)
    ? 'value'
    : undefined;
}
