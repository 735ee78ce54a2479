import { type Command, isAssignment, SCRIPT_FILE } from './command.ts';
import { dangerInName, gitVerb } from './dangers.ts';
import { isFlag, looksLikePath, wordSet, wordsIn } from './words.ts';

/** `work` builds, generates, formats, tests or starts the project. `setup` prepares the checkout or the shell. */
export type Job = 'work' | 'install' | 'look' | 'setup';

const LOOKS = wordSet(`cat cut diff echo egrep false file grep head jq ls nl pg_isready printf pwd rg sleep stat tail tr
  true type wc which`);

/** Whatever they are given, they test, check, format or compile it. */
const TOOLS = wordSet(`ava jest mocha vitest pytest unittest tox nox rspec phpunit pest ctest bats tsc vue-tsc eslint
  prettier biome oxlint stylelint dprint ruff black isort flake8 pylint mypy pyright rubocop standardrb gofmt gofumpt
  goimports golangci-lint rustfmt clang-format ktlint swiftformat swiftlint shfmt shellcheck php-cs-fixer phpcbf phpstan
  pint webpack rollup esbuild tsup tsdown protoc graphql-codegen javac rustc gcc g++ clang configure venv virtualenv`);

/** Their first operand names a script or a verb. */
const RUNNERS = wordSet(`npm pnpm yarn bun deno composer cargo go dotnet swift mix flutter dart zig stack cabal bazel
  turbo nx lerna vite next nuxt astro ng playwright cypress prisma buf sqlc meson rails artisan manage.py hatch pdm mise`);

/** Each of their operands names a target. */
const MAKERS = wordSet('make gmake just task rake gradle gradlew mvn mvnw sbt ninja');

const INSTALLS =
  /^(?:(?:npm|pnpm|yarn|bun) (?:install|i|ci|add|rebuild)|yarn$|bundle$|(?:uv )?pip install|uv (?:sync|add|venv|lock)|(?:poetry|pdm|pipenv) (?:install|sync|add|lock)|bundle (?:install|add)|composer (?:install|require|dump-autoload)|go (?:mod (?:download|tidy|vendor)|get)|cargo (?:fetch|add)|dotnet (?:tool )?restore|mix deps\.get|(?:flutter|dart) pub get|pod install|swift package resolve|deno install)(?: |$)/;

const SETS_UP =
  /^(?:(?:source|\.) (?:\S*\/activate(?:\.\w+)?|\S*\/\.nvm\/nvm\.sh|\S*\/\.cargo\/env)|(?:nvm|fnm) use(?: [\w./]+)?|(?:conda|mamba|micromamba) activate [\w.-]+|mkdir(?: \S+)+|chmod u?\+x(?: [^\s-]\S*)+|git config (?:--local )?user\.(?:name|email) .+|git submodule (?:init|update)(?: --init| --recursive)*|git fetch(?: [\w./-]+)*|set -[euox]+(?: pipefail)?)$/;

const JOBS =
  wordSet(`build rebuild compile assemble bundle package dist prebuild generate gen codegen proto protos types
  format fmt prettier lint clippy vet analyze check checks typecheck tsc verify validate test tests t spec specs unit e2e
  nextest coverage bench start up dev serve server runserver preview watch deps docs documentation docgen regenerate`);
/** A name with one of these does a second thing, or the opposite of its job. */
const SECOND_JOB = wordSet('and then no not without un off');
const SCRIPT_FOLDER = /(?:^|\/)(?:scripts?|tools|hack|ci)\/|^(?:\.\/)?bin\//;
const GIT_LOOKS = wordSet('status diff log show blame grep rev-parse rev-list merge-base ls-files');
const OPTION_WITH_VALUE = /^(?:-[CFfjw]|-pl|--(?:prefix|filter|cwd|dir|workspace|file|manifest-path|profile))$/;

/** The job of a command that is known by its program, its verb or its script's name. Its flags are judged apart. */
export function jobOf(command: Command): Job | undefined {
  const { program, path, args } = command;
  const operands = operandsOf(args);
  if (INSTALLS.test([program, ...operands].join(' '))) return 'install';
  if (SETS_UP.test([path, ...args].join(' '))) return 'setup';
  if (LOOKS.has(path) || (path === 'git' && GIT_LOOKS.has(gitVerb(args)))) return 'look';
  if (program === 'cmake') return args.some((arg) => /^(?:-[EP]|-*install)$/.test(arg)) ? undefined : 'work';
  if (program === 'docker') return dockerJob(operands);
  if (TOOLS.has(program)) return 'work';
  if (MAKERS.has(program)) return operands.every((target) => isTarget(program, target)) ? 'work' : undefined;
  if (RUNNERS.has(program)) return isKnownScript(operands) ? 'work' : undefined;
  if (program === 'node') return args[0] === '--test' ? 'work' : undefined;
  return isOwnScript(command) ? 'work' : undefined;
}

/** A loose file such as `check_it.py` is more likely the agent's scratch work than one of the project's commands. */
function isOwnScript({ path, program }: Command): boolean {
  const name = program.replace(/\.\w+$/, '');
  if (SCRIPT_FOLDER.test(path)) return namesJob(name);
  const isFile = path.startsWith('./') || SCRIPT_FILE.test(program);
  return isFile && namesJob(name) && wordsIn(name).every((word) => JOBS.has(word) || word === 'run');
}

export function operandsOf(args: readonly string[]): string[] {
  return args.filter(
    (arg, at) => !isFlag(arg) && !isAssignment(arg) && !/^\+/.test(arg) && !OPTION_WITH_VALUE.test(args[at - 1] ?? ''),
  );
}

/** Whether a script's name says that it builds, generates, formats, tests or starts, and nothing worse. */
export function namesJob(name: string): boolean {
  const words = wordsIn(name);
  const rest =
    JOBS.has(words[0] ?? '') && /^(?:build|assemble)/.test(name) ? name.replace(/prod\w*|release/i, '') : name;
  return (
    [words[0], words.at(-1)].some((word = '') => JOBS.has(word)) &&
    !words.some((word) => SECOND_JOB.has(word)) &&
    !dangerInName(rest)
  );
}

function isTarget(program: string, target: string): boolean {
  if (/^gradle/.test(program)) return namesJob(target.slice(target.lastIndexOf(':') + 1));
  // Maven installs into its own cache, and make into the system.
  return target === 'all' || (target === 'install' && /^mvn/.test(program)) || namesJob(target);
}

function isKnownScript(operands: readonly string[]): boolean {
  const [first = '', ...rest] = operands;
  if (first === 'workspace') return isKnownScript(rest.slice(1));
  if (/^(?:run|run-script|task)$/.test(first) || RUNNERS.has(first)) return isKnownScript(rest);
  return TOOLS.has(first) || namesJob(looksLikePath(first) ? first.replace(/^.*\/|\.\w+$/g, '') : first);
}

function dockerJob(operands: readonly string[]): Job | undefined {
  const [verb = ''] = operands.slice(operands[0] === 'compose' ? 1 : 0);
  return /^(?:up|start|build|ps|logs)$/.test(verb) ? 'setup' : undefined;
}
