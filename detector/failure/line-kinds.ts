import { ERROR_WORDS, NOT_STARTED } from './wordings.ts';

/**
 * What a line of output is, told by shapes that tools share. The first kind that fits is the line's.
 * `tally`, `test`, `error` and `verdict` are printed only by a run that fails. The others may be a log's.
 */
const SHAPES = [
  // Says nothing of the failure: passed tests, debug prints, progress, quoted source, rules.
  ['noise', /^(?:[✓✔√↓○] (?!built)|PASS |\W{0,4}(?:debug|dbg)\b|[.FES]+(?:$| +\d+ \/))/i],
  ['noise', /^(?:\W{0,2}\d+ ?[|│]|(?![-+]? ?\d)[\W\d_]+$)/],
  ['frame', /^(?:at|❯) \S/],
  ['noise', /^(?:\[ *\d+[/%]\d*\] )?(?:Build|Collect|Compil|Download|Fetch)(?:ing|ed) (?!.*(?:rror|ail))/i],
  // A count of what failed.
  [
    'tally',
    /^\W*(?:(?:tests?|found)\b.*? |(?:\d+%? [a-z ]+[,|(] ?)*)[1-9]\d* (?:\w+ )?(?:fail\w*|errors?)(?!\w| (?!in |out |gen)\w)/i,
  ],
  ['tally', /^(?=[#ℹ]|.*(?:test|pass|FAILED \()).*\b(?:fail|failed|failures|errors)[:= ] *[1-9]\d*(?:$|[,)])/i],
  // All went well, so errors logged on the way mean nothing.
  [
    'passed',
    /^\W*(?:Tests:? +(?:\d+ \w+, )*)?\d+ (?:tests? )?pass(?:ed|ing)\b|\b0 fail(?:ures|$)|\bfail 0$|tests passed|^Passed!/,
  ],
  ['passed', /^OK(?:$| \()|^ok\s+\S+\s+[\d(]|^test result: ok|BUILD SUCCE|^Successfully installed |^✓ built /],
  // Names a test that failed.
  [
    'test',
    /^(?:[×✕✘] (?!\[ERROR)|● (?! |Console|Test suite)|not ok \d|--- FAIL|(?:FAIL|FAILED|ERROR):? +\S+(?:::| [>([]))/,
  ],
  ['test', /(?: \.\.\.|::\S+| > .*) FAILED\b|<<< \w+!$|^\[ +FAILED +\] \D|^✖ .*ms\)$/],
  // A failure is closed with these words, whichever it is.
  [
    'verdict',
    /^\W*(?:FAIL(?!\w*: )|ELIFECYCLE|ERR_PNPM_RECURSIVE_RUN|Test suite failed|B(?:UILD|uild) FAIL|Failed\b(?:!| Tests| Suites))/,
  ],
  [
    'verdict',
    /^npm (?:error|ERR!)(?:$| (?:code \d|path|command|Lifecycle|workspace|location|A complete))|\*\*\* \[.*\d$/,
  ],
  ['verdict', /^\w*(?:rror)?:? ?(?:Command failed|could not compile|aborting due)|^Segmentation fault|\(core dumped\)/],
  // A diagnostic: a place or a program's name, then a word such as `error`.
  ['error', /^(?:\S+[:)] |[\d:]+ +|\S+ - |(?!error:))(?:fatal|error)(?:(?: error|\[\w+\]| [A-Z]+\d+)?:| {2})/],
  [
    'error',
    /^\S+\.\w+:\d+:\d+: (?!warn|note)|^\[ERROR\] \S+:\[\d|^e: \S+\.kt|: undefined reference |^go: (?!\w+(?:ing|ed) )/,
  ],
  [
    'error',
    /^(?:E {3}|npm (?:error|ERR!) |ERR_[A-Z_]+\s|curl: \(|g?make\S* \*\*\* |│ Error: |✘ \[ERROR|CONFLICT \(|CMake Error)/,
  ],
  [
    'error',
    /^Exception in thread "main"|^PHP \w+ error|\.rb:\d+:in .*Error\)$|^ERROR: (?:Could not|No matching|failed to)/,
  ],
  ['error', NOT_STARTED],
  // An exception follows or precedes it.
  [
    'trace',
    /^(?:Traceback \(most|File ".*", line|Node\.js v|Require stack:|goroutine \d|stack traceback|thread 'main'.* panicked)/,
  ],
  // What any tool may print of an exception, or of the values in an assertion.
  [
    'message',
    /^(?:Caused by: |Uncaught )?[\w.$:]*(?:[Ee]rror|Exception|Failure|ERROR|FAIL\w*)(?: \[\w+\])?(?::|$)|^(?:panic:|expect\(|assertion |\S+_test\.go:)/,
  ],
  [
    'message',
    /^(?:expected|received|actual|got|want|left|right)\b[\w ]{0,24}:|^[-+](?![-+]| (?:expected|received)) *\S/i,
  ],
  ['complaint', ERROR_WORDS],
] as const;

export type LineKind = (typeof SHAPES)[number][0] | 'plain';

export interface OutputLine {
  text: string;
  kind: LineKind;
}

/** Turbo and Docker Compose put a task's name before each of its lines. */
const TASK_PREFIX = /^(?:@?[\w./-]+:(?:test|build|lint|check|typecheck)[\w:-]*:|[\w-]+[-_]\d +\|) +/;
/** An agent's mark where it has left output out. The lines beside it are broken off. */
const CUT = /^\W*(?:\.\.\.|…).*(?:cut|truncated)|^Warning: truncated/;
/** Mocha and RSpec number their failures, as any list may. */
const NUMBERED = /^\d+\) \S/;

export function kindOf(line: string): LineKind {
  return SHAPES.find(([, shape]) => shape.test(line))?.[0] ?? 'plain';
}

export function classify(output: string[]): OutputLine[] {
  const cuts = output.map((line) => CUT.test(line));
  const lines = output.map((line, at): OutputLine => {
    const text = line.replace(TASK_PREFIX, '');
    return { text, kind: cuts[at] || cuts[at - 1] || cuts[at + 1] ? 'noise' : kindOf(text) };
  });
  if (!lines.some(({ kind }) => kind === 'tally')) return lines;
  return lines.map((line) => (NUMBERED.test(line.text) ? { ...line, kind: 'test' } : line));
}
