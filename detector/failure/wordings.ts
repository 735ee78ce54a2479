/**
 * What stands in the way, where a failure's words tell. A `path` is usually mistyped, a `slip` is the state of the work
 * at that moment, and an `outage` passes by itself.
 */
export type WordingKind =
  | 'missing-program'
  | 'missing-module'
  | 'missing-script'
  | 'missing-build'
  | 'missing-branch'
  | 'missing-file'
  | 'setting'
  | 'version'
  | 'permission'
  | 'service'
  | 'stale'
  | 'usage'
  | 'shell'
  | 'no-tests'
  | 'timeout'
  | 'offline'
  | 'outage'
  | 'slip'
  | 'path'
  | 'other';

/**
 * A pattern's match becomes a lesson's trigger, so it stops short of paths, versions and counts; a `phrase` group
 * narrows it further. The `name` group is what is missing. Rows that word one failure differently share an alias.
 */
type Wording = readonly [kind: WordingKind, pattern: RegExp, alias?: string];

/** A subject and the words that follow it. Searching for the words and looking back is far quicker than the reverse. */
function naming(subject: RegExp, words: RegExp): RegExp {
  return new RegExp(`${words.source}(?<=(?<phrase>${subject.source}${words.source}))`);
}

/** The first row that matches wins, so causes come before the symptoms they bring. */
const WORDINGS: readonly Wording[] = [
  // A look at a path that is not there, which also keeps the rest of its line from running
  [
    'path',
    /(?:^|[ :])(?:cat|cd|sed|ls|head|tail|nl|wc|grep|rg|find): .{0,200}?(?<phrase>[\w./-]{1,80}'?: No such file or directory)/m,
  ],
  ['path', /cd:(?:\d+:)? (?<phrase>(?:no such file or directory:|can't cd to) [\w./-]{1,80})/],
  ['path', /pathspec '[^']{1,200}' (?<phrase>did not match any files)$/m],
  ['slip', /from server \(NotFound\)|No such container|no pull requests found/],

  // Git
  ['slip', /^fatal: .{1,200} already exists|^nothing to commit|would be overwritten by|non-fast-forward|^CONFLICT /m],
  ['setting', /Please tell me who you are|(?:Author|Committer) identity unknown/, 'git identity'],
  [
    'setting',
    /unable to auto-detect email address|empty ident name|no (?:email|name) was given and auto/,
    'git identity',
  ],
  ['setting', /detected dubious ownership in repository/],
  ['setting', /gpg failed to sign the data/],
  ['setting', /has no upstream branch|There is no tracking information for the current branch/],
  ['setting', /Need to specify how to reconcile divergent branches/],
  ['setting', /Terminal is dumb, but EDITOR unset|There was a problem with the editor/],
  ['usage', /commit-msg (?:script failed|hook)/],
  ['missing-branch', /pathspec '(?<name>main|master|develop|trunk)' did not match/],
  ['missing-branch', /'(?:origin\/)?(?<name>main|master|develop|trunk)' is not a commit/],
  ['missing-branch', /(?:ambiguous argument|bad revision) '(?:origin\/)?(?<name>main|master|develop|trunk)\b/],
  [
    'missing-branch',
    /(?:invalid reference:|remote ref|src refspec|valid object name:?) '?(?:origin\/)?(?<name>main|master)\b/,
  ],

  // The network, before what package managers make of its absence
  ['offline', /EAI_AGAIN|Could not resolve host|Temporary failure in name resolution|[Nn]etwork is unreachable/],

  // Python
  ['setting', /externally-managed-environment/],
  ['setting', /Run 'conda init' before|has not been properly configured to use 'conda activate'/],
  ['setting', /but settings are not configured|Apps aren't loaded yet/],
  ['setting', /ensurepip is not available|No virtual environment found|Could not find an activated virtualenv/],
  ['setting', /KeyError: '(?<name>[A-Z][A-Z\d]{1,30}_[A-Z\d_]{1,40})'/],
  ['setting', /no display name and no \$DISPLAY|could not connect to display|[Cc]annot open display|Missing X server/],
  ['setting', /attempted relative import with no known parent package/],
  ['version', /requires a different Python|Ignored the following versions that require a different python/],
  ['version', /numpy\.dtype size changed|compiled using NumPy 1\.x cannot be run|`np\.\w{1,20}` was removed/],
  ['version', /module '(?:numpy|collections|pkgutil)' has no attribute '\w{1,40}'/],
  ['version', /cannot import name '\w{1,40}' from '[\w.]{1,60}'(?= \([^)]{0,200}(?:site-packages|lib\/python))/],
  ['version', /No matching distribution found for [\w.-]{1,60}|ResolutionImpossible/],
  ['missing-module', /No module named '?(?<name>\w{1,60})(?:\.\w{1,60}){0,8}'?/],
  ['missing-module', /Missing optional dependency '(?<name>[\w-]{1,60})'/],
  ['missing-module', /async def functions are not natively supported|fixture '(?:mocker|benchmark)' not found/],
  ['stale', /[Ww]ould reformat|Imports are incorrectly sorted/],

  // JavaScript
  ['setting', /This project is configured to use \w{1,10}|Unsupported URL Type "workspace:"/],
  ['setting', /Cannot use import statement outside a module|Jest encountered an unexpected token/],
  ['setting', /require is not defined in ES module scope|ERR_REQUIRE_ESM|Unknown file extension "\.[cm]?tsx?"/],
  ['setting', /ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX|--experimental-vm-modules/],
  ['setting', /● Validation Error/],
  ['setting', /JavaScript heap out of memory/],
  ['setting', /ERR_OSSL_EVP_UNSUPPORTED|digital envelope routines::unsupported/],
  ['setting', /ERR_PNPM_ABORTED_REMOVE_MODULES_DIR_NO_TTY|ERR_PNPM_ADDING_TO_ROOT|Could not read package\.json/],
  ['setting', /ESLint couldn't find (?:a configuration|an eslint\.config)/],
  ['version', /ERESOLVE (?:unable to resolve|could not resolve)/],
  ['version', /The engine "node" is incompatible|ERR_PNPM_UNSUPPORTED_ENGINE|error code EBADENGINE/],
  ['version', /compiled against a different Node\.js version|installed esbuild for another platform/],
  ['missing-script', /Missing script: "?(?<name>[\w:.-]{1,60})"?/i],
  ['missing-script', /packages has a "(?<name>[\w:.-]{1,60})" script/],
  ['missing-script', /(?:Couldn't find a script named|Script not found|Task not found:) "?(?<name>[\w:.-]{1,60})"?/],
  ['missing-program', /Command "(?<name>[\w:./-]{1,60})" not found/],
  ['missing-program', /could not determine executable to run|This is not the tsc command you are looking for/],
  ['missing-module', /npx playwright install|Could not find Chrome|Cypress binary is missing/],
  ['missing-module', /node_modules missing|Couldn't find the node_modules state file/],
  ['missing-build', /@prisma\/client did not initialize yet|Could not find a production build/],
  ['missing-build', /Failed to resolve entry for package "(?<name>[@\w./-]{1,80})"/],
  ['missing-build', /has not been built from source file|Could not locate the bindings file/],
  ['missing-build', /Cannot find module '(?:\.\.?\/){1,8}(?<name>(?:dist|build|out|lib)\/[\w./-]{1,80})'/],
  [
    'missing-build',
    /Cannot find module '(?:[^']{0,200}\/(?:node_modules|packages)\/)?(?<phrase>(?<name>@?\w[\w./-]{0,60}\/(?:dist|build|out|lib)\/[\w./-]{1,80})')/,
  ],
  ['missing-build', /Cannot find module '[^']{0,200}\/(?<phrase>(?<name>(?:dist|build|out|lib)\/[\w./-]{1,80})')/],
  ['missing-module', /(?:Cannot find (?:module|package)|Can't resolve) '(?<name>@?\w[\w./-]{0,80})'/],
  ['missing-module', /(?:Failed to resolve import|Could not resolve) "(?<name>@?\w[\w./-]{0,80})"/],
  ['stale', /Code style issues found|Formatter would have printed|fixable with the `--fix` option/],
  [
    'stale',
    /ERR_PNPM_OUTDATED_LOCKFILE|lockfile needs to be updated|can only install (?:packages when|with an existing)/,
  ],

  // Go and Rust
  [
    'setting',
    /-mod may only be set to readonly or vendor|not one of the workspace modules|does not contain modules listed in go\.work/,
  ],
  ['setting', /go\.mod file not found|cannot find main module|error obtaining VCS status/],
  ['setting', /requires cgo|build constraints exclude all Go files/],
  [
    'version',
    /go\.mod requires go|requires rustc|may not be used on the stable release channel|feature `edition\d{4}` is required/,
  ],
  ['missing-module', /missing go\.sum entry|updates to go\.mod needed|inconsistent vendoring/],
  ['missing-module', /no required module provides package (?<name>[\w./-]{1,100})/],
  ['missing-program', /no such (?:sub)?command: `(?<name>[\w-]{1,40})`|linker `\w{1,20}` not found/],
  [
    'missing-module',
    /is not installed for the toolchain|target may not be installed|rustup could not choose a version/,
  ],
  ['setting', /could not find `Cargo\.toml`|requires the features: `[\w-]{1,40}`/],

  // The JVM and .NET
  ['setting', /(?<name>JAVA_HOME) (?:is not set|is set to an invalid|environment variable is not defined)/],
  ['setting', /SDK location not found|there is no POM in this directory|java\.lang\.OutOfMemoryError/],
  ['version', /UnsupportedClassVersionError|Unsupported class file major version|invalid (?:target|source) release/],
  [
    'version',
    /release version \d{1,2} not supported|You must install or update \.NET|does not support targeting \.NET/,
  ],
  ['missing-module', /Could not resolve dependencies for project|Run a NuGet package restore/],
  ['missing-script', /Task '(?<name>[\w:-]{1,60})' not found in/],
  ['usage', /Specify (?:a|which) project or solution file|No tests (?:matching pattern|were executed)/],

  // Ruby, PHP, Elixir, Perl, R and Dart
  ['missing-module', /Could not find gem '(?<name>[\w-]{1,60})|in locally installed gems|Bundler::GemNotFound/],
  ['missing-module', /cannot load such file -- (?<name>\w[\w/-]{0,80})/],
  ['version', /You have already activated [\w-]{1,60}|but your Gemfile specified|Your Composer dependencies require/],
  ['missing-module', /vendor\/autoload\.php|requires (?:PHP extension )?ext-\w{1,30}/],
  ['setting', /Allowed memory size of/],
  ['missing-module', /Unchecked dependencies for environment|Can't locate [\w/]{1,80}\.pm in @INC/],
  ['missing-module', /there is no package called .(?<name>[\w.]{1,60}).|Couldn't resolve the package '\w{1,60}'/],

  // C, C++ and their build tools
  ['missing-module', /fatal error: '?(?<name>[\w/.+-]{1,80}\.h(?:pp)?)(?:: No such file|' file not found)/],
  ['missing-module', /cannot find -l(?<name>[\w+.-]{1,40})|library not found for -l[\w+.-]{1,40}/],
  ['missing-module', naming(/(?<name>lib[\w+-]{1,60})\.so[.\d]{0,12}/, /: cannot open shared object file/)],
  ['missing-module', /Could NOT find (?<name>\w{1,40})|not found in the pkg-config search path/],
  [
    'missing-program',
    /No CMAKE_\w{1,10}_COMPILER could be found|no acceptable C compiler|invalid active developer path/,
  ],
  ['setting', /is only available from C\+\+\d\d|only (?:available with|allowed in C99)/],
  ['missing-script', /No rule to make target [`'](?<name>[\w-]{1,40})'\./],
  ['missing-build', /No targets specified and no makefile found|not a CMake build directory|could not load cache/],

  // Databases, containers and clouds
  ['service', /Cannot connect to the Docker daemon|Could not find a valid Docker environment/],
  ['missing-program', /'(?<name>compose|buildx)' is not a docker command/],
  ['setting', /the input device is not a TTY|Raw mode is not supported|a terminal is required/],
  [
    'setting',
    /Unable to locate credentials|gh auth login|You must specify a region|Could not load the default credentials/,
  ],
  ['setting', /terraform init|(?:database|role) "[\w-]{1,60}" does not exist|(?:Peer|password) authentication failed/],
  ['stale', /Migrations are pending|unapplied migration|Target database is not up to date/, 'migrations'],
  ['stale', /no such table: \w{1,60}|relation "\w{1,60}" does not exist/, 'migrations'],
  ['service', /Can't connect to (?:local )?MySQL server|Is the server running/],
  [
    'service',
    /ECONNREFUSED(?: (?:127\.0\.0\.1|::1):\d{2,4}\b)?|Connection refused|Couldn't connect to server|Failed to connect to/,
  ],
  ['service', /EADDRINUSE|[Aa]ddress already in use|port is already allocated/],

  // Shells that refuse a line
  ['shell', /read-only variable: \w{1,40}|no matches found|parse error near|bad substitution/i],
  ['shell', /is not a valid statement separator|Missing file specification after redirection/],

  // Any system
  ['setting', /CERTIFICATE_VERIFY_FAILED|unable to get local issuer certificate|self[- ]signed certificate/],
  ['setting', /Host key verification failed|running scripts is disabled on this system|: bad interpreter/],
  ['setting', /[Rr]unning as root (?:is not recommended|without --no-sandbox)|are you root\?|must be run as root/],
  ['missing-module', /Unable to locate package (?<name>[\w.+-]{1,60})/],
  ['missing-program', /command not found: (?<name>[\w.+-]{1,60})/],
  ['missing-program', naming(/(?<name>[\w.+-]{1,60})/, /: command not found/)],
  ['missing-program', /: (?:line )?\d{1,5}: (?:\S{0,200}\/)?(?<phrase>(?<name>[\w.+-]{1,60}): not found)/],
  ['missing-program', /'(?<name>[\w.+-]{1,60})' is not recognized as/],
  ['missing-program', /"(?<name>[\w.+-]{1,60})": executable file not found|spawn [\w.+-]{1,60} ENOENT/],
  ['missing-program', /(?:env: .?|make: |\/bin\/)(?<phrase>(?<name>[a-z][\w.+-]{0,40}).?: No such file or directory)/],
  ['permission', /EACCES: permission denied|Permission denied: '[\w.-]{1,80}'/],
  ['permission', naming(/[\w.-]{1,60}'?:(?: \[Errno 13\])?/, / Permission denied/)],
  ['permission', /[Rr]ead-only file system|Operation not permitted/],
  [
    'setting',
    naming(
      /\b(?<name>[A-Z][A-Z\d]{0,30}_[A-Z\d_]{1,40})['"`]?:?(?: env\w{0,8} var\w{0,5})?/,
      / (?:is not set|not set|is unset|must be set|is required|is missing|unbound variable)/,
    ),
  ],
  ['setting', /[Ee]nv(?:ironment)? var(?:iable)?(?: not found)?:? ['"`]?(?<name>[A-Z][A-Z\d_]{2,60})/],
  ['missing-module', naming(/(?<name>[\w.-]{2,40})['"`]?/, / is not installed/)],
  [
    'usage',
    /(?:[Uu]nknown|[Uu]nrecognized|[Ii]nvalid|[Ii]llegal|[Uu]nexpected|[Nn]o such) (?:option|argument|flag)s?:? (?:-- \w|['"`]?--?[\w-]{1,40})/,
  ],
  [
    'usage',
    /flag provided but not defined: -[\w-]{1,40}|Expected a single value for option|only one is allowed|accepts (?:at most )?\d arg|(?:unexpected|too many) arguments?/,
  ],
  ['usage', /^(?<phrase>sed: 1: ")[\w./ -]{1,80}\.\w*": /m],
  ['usage', /will not be loaded if files are specified|cannot be mixed with source files/],
  ['no-tests', /No test(?:s| files) found|Required test coverage of|does not meet global threshold/],
  ['stale', /^Diff in (?=\S+\.rs\b)|offenses? autocorrectable|format violations|is not (?:properly )?formatted/m],
  ['stale', /(?:match|from) (?:the )?golden file/],
  ['timeout', /^(?:Command )?timed out(?= after| and|$)/im],
  ['outage', /ETIMEDOUT|ECONNRESET/],
  ['outage', /Service Unavailable|Bad Gateway|Too Many Requests|rate limit|try again later|temporarily unavailable/i],
  ['outage', /Could not get lock|index\.lock': File exists|database is locked|Connection (?:reset|timed out)/],
  ['other', /Cannot find module '\.[^']{0,80}'/],
  ['other', /Cannot find module '[^']{0,200}\/(?<phrase>[^'/]{1,40}\/[^'/]{1,80}')/],
  ['missing-file', /No such file or directory: '(?<name>\w[^']{0,80})'/],
  ['missing-file', /No such file or directory: '[^']{0,200}\/(?<phrase>(?<name>[^'/]{1,80})')/],
  ['missing-file', /can't open file '(?:[^']{0,200}\/)?(?<phrase>(?<name>[^'/]{1,80})': \[Errno 2\])/],
  ['missing-file', /(?:[Ff]ile|[Pp]ath|directory) not found: [\w.-][\w./-]{0,80}/],
  ['missing-file', naming(/[\w.-]{1,60}'?:(?: \[Errno 2\])?/, / No such file or directory/)],
  ['missing-file', /[Nn]o such file or directory[,:] (?:\w{1,10} )?'(?:[^']{0,200}\/)?(?<phrase>[^'/]{1,80}')/],
];

export const ERROR_WORDS =
  /error|fail|fatal|exception|denied|refused|not found|no such|cannot|can't|could ?n[o']t|unable|invalid|missing|panic|timed out/i;
/** Fainter than a word of error: plain output has them too. */
export const OBJECTION =
  /\b(?:not?|bad)\b|must|refus|requir|unknown|unrecogni|unexpected|illegal|unsupported|ignored|at most|n't\b|mismatch|incompatible|out ?(?:of |-)?date/i;
export const ADVICE =
  /\b(?:run|set|use|pass|start|call)\b.{1,100}\b(?:first|before)\b|(?:did you|forgot to|please|need to|hint:) run|\brun ['`"]/i;
/** What the system says to any program about anything. */
export const SYSTEM_MESSAGE =
  /^\W*(?:\w+: ){0,2}(?:\[Errno \d+\] )?(?:permission denied|access (?:is )?denied|operation not permitted|no such file or directory|connection (?:refused|timed out)|read-only file system|(?:is|not) a directory|file exists)\W*$/i;
/** A program could not be started. */
export const NOT_STARTED =
  /^\S*sh: .*(?:not found|No such file|denied)|: (?:command not found|syntax error near)|^\S+: No module named |is not recognized as /;
/** What was asked for by name is not there. */
export const ABSENT = /not found|no such|does not exist|ENOENT|\b404\b|no module named|unable to (?:find|locate)/i;
/** Either group is the path. */
export const ABSENT_PATH =
  /(?:no such file|ENOENT)[^'"]{0,60}['"]([^'"]+)|([^\s'"]+)['"]?: (?:no such file|File does not exist)/i;
/** The same words for every name that is tried. */
export const ABSENT_UNNAMED = /\b404\b|^\W*(?:error: )?not found\W*$|File does not exist/i;
export const EMPTY_SEARCH = /^(?:error: )?no (?:results?|match(?:es)?|files?)(?: were)?(?: found)?\b/i;
/** A state that is not final. */
export const PENDING =
  /^(?!.*(?:\wError|not exist)).*\b(?:pending|queued|in[ _]progress|starting up|activating|not (?:yet )?(?:ready|finished)|(?:still|stat(?:us|e)\W{1,3}) ?running)\b/i;
/** An agent's own words for a command that reached its time limit. */
export const TIME_LIMIT = /^\W{0,3}(?:(?:the )?command )?timed out\b/i;

export interface Known {
  kind: WordingKind;
  phrase: string;
  /** The program, module, script or variable that it names. */
  name?: string;
  /** Equal for every wording of this failure. */
  id: string;
  /** Where in the text it stands. */
  index: number;
}

/** The well-known failures in a text, causes before symptoms. */
export function* knownFailures(text: string): Generator<Known> {
  for (const [kind, pattern, alias] of WORDINGS) {
    const match = pattern.exec(text);
    if (!match) continue;
    const { name, phrase = match[0] } = match.groups ?? {};
    // A shell misses `pytest` where Python misses its module: one obstacle.
    const family = kind === 'missing-module' ? 'missing-program' : kind;
    yield { kind, phrase, name, id: `${family} ${alias ?? name ?? phrase}`, index: match.index + match[0].length - 1 };
  }
}
