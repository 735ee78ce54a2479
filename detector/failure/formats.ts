/** How one tool reports. Each pattern is tried on one trimmed, colourless line. */
export interface ToolFormat {
  /** Its verdict that all went well. Errors logged on the way then mean nothing. */
  passed?: RegExp;
  /** Its count of failures, which is the first number to stand beside a word such as `failed`. */
  summary?: RegExp;
  /** Names a failing test. */
  test?: RegExp;
  /** Says what is wrong, and is printed only when the tool fails. */
  error?: RegExp;
  /** Proves a failure without saying which. */
  verdict?: RegExp;
  /** Is followed by an exception's message, and may be only a log's. */
  trace?: RegExp;
}

/** `message` and `value` are what any tool may print about an exception or an assertion. They prove nothing. */
export type LineKind = keyof ToolFormat | 'message' | 'value';

export interface OutputLine {
  text: string;
  kind?: LineKind;
}

export const FORMATS: Record<string, ToolFormat> = {
  vitest: {
    passed: /^Tests +\d+ passed/,
    summary: /^(?:Tests|Test Files) +[1-9]\d* failed/,
    verdict: /^⎯+ Failed (?:Tests|Suites) \d/,
    test: /^× (?!This environment|\S+ .*did not run|Encountered error|Failed to build|No solution)\S|^FAIL +\S.* [>[] /,
  },
  jest: {
    passed: /^Tests: +(?:\d+ \w+, ){0,2}\d+ passed/,
    summary: /^(?:Tests|Test Suites): +[1-9]\d* failed/,
    test: /^✕ .|^● (?!Console|Validation Warning|Deprecation|Test suite failed)\S/,
    verdict: /^FAIL\b|^● Test suite failed/,
  },
  mocha: { passed: /^\d+ passing\b/, summary: /^[1-9]\d* failing$/ },
  playwright: { summary: /^[1-9]\d* failed$/ },
  ava: { passed: /^\d+ tests? passed$/, summary: /^[1-9]\d* tests? failed$/, test: /^✘ \[fail\]: / },
  'node:test': {
    passed: /^[#ℹ] fail 0$/,
    summary: /^[#ℹ] fail [1-9]/,
    test: /^not ok \d+ (?!.*# TODO)|^✖ .*\([\d.]+ms\)$/,
  },
  node: { verdict: /^Error: Command failed: /, trace: /^Node\.js v\d|^Require stack:/ },
  tsc: { summary: /^Found [1-9]\d* errors?\b/, error: /(?:^|[ :])error TS\d+:/ },
  eslint: { summary: /^✖ \d+ problems? \([1-9]\d* error/, error: /^\d+:\d+ +error / },
  prettier: { verdict: /^\[warn\] Code style issues/ },
  esbuild: { error: /^✘ \[ERROR\] |:\d+:\d+: ERROR: / },
  pytest: {
    passed: /^(?:=+ )?\d+ passed\b.* in \d/,
    summary: /^(?:=+ )?(?:\d+ \w+, ){0,5}[1-9]\d* (?:failed|errors?)\b.* in \d/,
    test: /^(?:FAILED|ERROR) \S+\.py\b|^\S+::\S+ FAILED/,
    error: /^E {3,}(?:assert |[\w.]+(?:Error|Exception|Warning)\b|Failed: |fixture )|^E {3}\S/,
  },
  unittest: { passed: /^OK(?: \(.*\))?$/, summary: /^FAILED \((?:failures|errors)=/, test: /^(?:FAIL|ERROR): \w+ \(/ },
  python: { trace: /^Traceback \(most recent call last\)|^File ".*", line \d/, error: /^\S+: No module named / },
  go: {
    passed: /^ok\s+\S+\s+(?:[\d.]+s|\(cached\))/,
    test: /^--- FAIL: /,
    error: /^\S+\.go:\d+:\d+: |^go: (?!downloading|finding|found|added|upgraded|creating|to add|warning|removed)/,
    trace: /^goroutine \d+ \[running\]/,
  },
  cargo: {
    passed: /^test result: ok\./,
    summary: /^test result: FAILED|^error: could not compile .* due to \d/,
    test: /^test \S+ \.\.\. FAILED$|^---- \S+ stdout ----$/,
    error: /^error\[E\d+\]: /,
    trace: /^thread 'main'.* panicked at /,
    verdict: /^error: (?:could not compile|test failed|aborting due to)/,
  },
  gcc: {
    error: /^\S+:\d+(?::\d+)?: (?:fatal )?error: |: undefined reference to /,
    verdict: /^(?:collect2|clang): error: /,
  },
  make: { error: /^g?make(?:\[\d+\])?: \*\*\* (?!\[|Wait)/, verdict: /^g?make(?:\[\d+\])?: \*\*\* \[.*\d$/ },
  maven: {
    passed: /^\[INFO\] BUILD SUCCESS/,
    summary: /^(?:\[ERROR\] )?Tests run: \d+, Failures: (?:[1-9]|0, Errors: [1-9])/,
    test: /^(?:\[ERROR\] )?(?!Tests run).*<<< (?:FAILURE|ERROR)!$/,
    error: /^\[ERROR\] \S+\.(?:java|kt):\[\d|^\[ERROR\] Failed to execute goal on project /,
    verdict: /^\[INFO\] BUILD FAILURE/,
  },
  gradle: {
    passed: /^BUILD SUCCESSFUL/,
    summary: /^\d+ tests? completed, [1-9]\d* failed/,
    test: /^\w\S* > .* FAILED$/,
    error: /^e: \S+\.kts?:/,
    verdict: /^BUILD FAILED|^FAILURE: Build failed/,
  },
  rspec: {
    passed: /^\d+ examples?, 0 failures(?!.*error)/,
    summary: /^\d+ examples?, (?:[1-9]\d* failures?|0 failures, [1-9]\d* error)/,
    test: /^rspec \S+ # /,
  },
  npm: {
    error:
      /^npm (?:error|ERR!) (?!code (?:\d|ELIFE)|errno|path|command|Lifecycle|workspace|location|Error: command|A complete|Log files|Exit status|Failed at|This is prob|Test failed|\S+@\S+ \S+: `)\S/,
    verdict: /^npm (?:error|ERR!)(?: |$)|^error Command failed with exit code/,
  },
  pnpm: { error: /^ERR_PNPM_(?!RECURSIVE_RUN|RECURSIVE_EXEC)/, verdict: /^(?:ELIFECYCLE|ERR_PNPM_RECURSIVE_\w+)\s/ },
  pip: {
    passed: /^Successfully installed /,
    error: /^ERROR: (?:Could not|No matching|Cannot install|Failed (?:building|to build))|^error: externally-managed/,
    verdict: /^error: subprocess-exited-with-error/,
  },
  git: { error: /^fatal: |^CONFLICT \(|^! \[(?:remote )?rejected\]|^error: (?:pathspec|failed to push|Your local)/ },
  curl: { error: /^curl: \(\d+\) / },
  shell: {
    error:
      /: command not found\b|^\S*sh: .*: (?:not found|No such file or directory|Permission denied)$|: syntax error near|is not recognized as (?:an internal|the name|a name)/,
    verdict: /^Segmentation fault|\(core dumped\)/,
  },
  ruby: { error: /^\S+\.rb:\d+:in .* \([\w:]+Error\)$/ },
  java: { error: /^Exception in thread "main" / },
  php: { error: /^PHP (?:Fatal|Parse) error: / },
  dotnet: { passed: /^Passed! /, error: /\(\d+,\d+\): error [A-Z]+\d+:/, verdict: /^Failed! |^Build FAILED/ },
  phpunit: { passed: /^OK \(\d+ tests?/, verdict: /^(?:FAILURES|ERRORS)!$/ },
  terraform: { verdict: /^│ Error: / },
  docker: { verdict: /^(?:ERROR: )?failed to (?:solve|build): |^Error response from daemon: / },
  // The closing lines of other runners and builders. They prove a failure, and its whole output is its fingerprint.
  others: {
    passed:
      /^\d+ (?:tests?|runs?), (?:\d+ assertions, )?0 failures(?!, [1-9]\d* errors)|^100% tests passed|^All (?:\d+ )?tests passed|^✓ built in /,
    trace: /^stack traceback:/,
    verdict:
      /^\d+ (?:tests?|runs?|specs?), (?:\d+ assertions, )?(?:0 failures, )?[1-9]\d* (?:failure|error)|^[1-9]\d* (?:\w+ )?fail(?:ed)?\b|[1-9]\d* (?:tests failed out of|offenses? detected)|^FAILED \||^ninja: build stopped|^Result: FAIL|^Execution halted$|^\[ +FAILED +\] |^FAILED: Build did NOT|^\[error\] |Some tests failed\.$|compiled with [1-9]\d* error/,
  },
  // Other compilers and linters, and a project's own count of its tests.
  diagnostics: {
    error: /^\S+:\d+(?::\d+)?:? (?:- error:|ERROR:|[EF]\d{3} )|^\*\* \(\w+Error\) |^E: (?:Unable|Could not)/,
    verdict:
      /^[1-9]\d* errors?(?:$|, \d| generated)|^\*\* \w+ FAILED|^Failed to compile|^error during build|^CMake Error|^Build Summary: .* failed|[Pp]assed: \d+\W+[Ff]ailed: [1-9]/,
  },
};
