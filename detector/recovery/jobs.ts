/** Jobs that change the environment, and so can be a fix. */
export const REMEDIES = [
  'install',
  'configure',
  'git-config',
  'create',
  'prepare',
  'build',
  'serve',
  'refresh',
  'clean',
] as const;

/** Jobs that only find something out, or touch the code under work. Two commands with one job can stand in for each other. */
const ERRANDS = [
  'test',
  'typecheck',
  'lint',
  'snippet',
  'branch',
  'compare',
  'vcs',
  'fetch',
  'search',
  'list',
  'dump',
  'ports',
] as const;

export const JOBS = [...REMEDIES, ...ERRANDS] as const;
export type Job = (typeof JOBS)[number];

export function isCheckJob(job: Job | undefined): boolean {
  return job === 'test' || job === 'typecheck' || job === 'lint';
}

/** Tried in order on a command's task, followed by its arguments. */
const JOB_PATTERNS: readonly (readonly [Job, RegExp])[] = [
  ['snippet', /^snippet\b/],
  ['git-config', /^git (?:config (?!--(?:get|list)|-l\b)(?:--\S+ )*[^\s-]\S* \S|remote (?:add|set-url))/],
  ['install', /^git (?:submodule (?:update|init)|fetch .*--unshallow|lfs (?:pull|install))/],
  ['prepare', /^git fetch\b/],
  ['test', /^xcodebuild (?:.* )?test\b/],
  ['build', /^xcodebuild\b/],
  ['branch', /^git (?:checkout|switch)(?!.* -- )/],
  ['vcs', /^git /],
  ['fetch', /^(?:curl|wget|http)(?: |$)/],
  ['configure', /^(?:export|unset|source|setx|ulimit|chmod|chown|ln|update-alternatives)(?: |$)/],
  [
    'configure',
    /^(?:nvm|fnm|pyenv|rbenv|rvm|asdf|mise|sdk|conda|corepack|rustup|direnv) (?:use|local|global|shell|activate|enable|default|override|allow|init)\b/,
  ],
  ['configure', /^eval \$\(/],
  ['configure', /^(?:\S+ (?:config set|env -w|auth login|login)|cp \S*(?:example|sample|template|dist))\b/],
  ['create', /^(?:mkdir|touch|cp|mv|tar|unzip)(?: |$)/],
  ['clean', /^(?:rm |(?:\S+ )?(?:cache )?clean\b|pkill |kill |killall |fuser -k)/],
  [
    'install',
    /^(?:\S+ ){0,2}(?:install|add|ci|i|sync|restore|require|deps\.get|tidy|download|vendor|rebuild|upgrade)(?: |$)/,
  ],
  [
    'install',
    /^(?:(?:apt|apt-get|apk|cargo|bundle|composer) update|(?:conda|mamba|micromamba) (?:env )?create|pacman -S)/,
  ],
  ['install', /^(?:go get|(?:dart|flutter) pub get|ensurepip|venv|virtualenv|uv venv|yarn$|bundle$)/],
  ['refresh', /^\S+ (?:.* )?(?:--fix|--write|--update-?[sS]napshots?|--snapshot-update|--?update[\w-]*)(?:[ =]|$)/],
  ['refresh', /^(?:(?:prettier|gofmt|goimports) (?:.* )?-w|(?:jest|vitest) (?:.* )?-u|rubocop (?:.* )?-[aA])(?: |$)/],
  ['lint', /^(?:\S+ )?(?:black|isort|rustfmt|fmt|format|prettier)\b.*(?:[ :-]check| -c)\b/],
  ['refresh', /^(?:black|isort|rustfmt|(?:\S+ )?(?:fmt|format|lint[:-]fix|fix|spotless:?[aA]pply))\b/],
  [
    'serve',
    /^(?:(?:docker|podman|docker-compose)(?: compose)? (?:.* )?(?:up|start|run -d)|(?:systemctl|service|brew services|pg_ctl\w*) .*start)\b/,
  ],
  [
    'serve',
    /^(?:redis-server|mongod|mysqld|dockerd|Xvfb|uvicorn|gunicorn|http\.server|(?:\S+ )?(?:start|serve|dev|runserver))(?: |$)/,
  ],
  [
    'typecheck',
    /^(?:tsc .*--noEmit|mypy|pyright|vue-tsc|(?:cargo|deno) check|go vet|(?:\S+ )?(?:type-?check|check[:-]types|test:types))\b/,
  ],
  ['lint', /^(?:eslint|ruff|flake8|pylint|biome|rubocop|golangci-lint|prettier|cargo clippy|(?:\S+ )?lint)\b/],
  [
    'test',
    /^(?:jest|vitest|mocha|ava|pytest|py\.test|unittest|nose2?|nosetests|tox|nox|rspec|phpunit|ctest|cargo nextest|make check)(?: |$)/,
  ],
  ['test', /^(?:(?:\S+ )?(?:\S*:)?test(?::\S*)?|(?:run[_-]?)?tests?(?:\.(?:sh|py|[cm]?js|ps1))?)(?: |$)/],
  [
    'prepare',
    /^(?:\S+ )?(?:\S*[:._-])?(?:set-?up|bootstrap|init|prepare|configure|(?:make)?migrat\w+|seed|install|createdb)(?![a-z])/,
  ],
  [
    'build',
    /^(?:make$|tsc|cmake|ninja|protoc|tsup|rollup|webpack|(?:\S+ )?(?:\S*[:._-])?(?:build|compile|generate|gen|codegen|bundle)(?![a-z]))/,
  ],
];

/** Viewers that can stand in for each other. */
const VIEWERS: readonly (readonly [Job, RegExp])[] = [
  ['search', /^(?:rg|grep|ag|ack)$/],
  ['list', /^(?:fd|find|tree)$/],
  ['dump', /^(?:xxd|hexdump|od)$/],
  ['ports', /^(?:lsof|netstat|ss)$/],
  ['compare', /^git /],
];

const MAX_LENGTH = 300;

export function jobOf(task: string, args: readonly string[]): Job | undefined {
  const line = [task, ...args].join(' ').slice(0, MAX_LENGTH);
  return JOB_PATTERNS.find(([, pattern]) => pattern.test(line))?.[0];
}

export function viewerJobOf(task: string): Job | undefined {
  return VIEWERS.find(([, pattern]) => pattern.test(task))?.[0];
}
