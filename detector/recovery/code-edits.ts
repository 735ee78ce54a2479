import type { ShellCommand } from '../shell/commands.ts';
import { verbOf } from '../shell/effect.ts';

/** Files that set up one machine or checkout, and are not the work. */
const ENVIRONMENT_FILE =
  /(?:^|[/\\])(?:\.env[\w.-]*|\.(?:npmrc|yarnrc|nvmrc|tool-versions|python-version|gitconfig|bashrc|zshrc|profile)|pip\.conf|local\.properties|[\w-]{1,40}\.local\.\w+)$/;
const SAVED_OUTPUT = /\.(?:log|out|err)$/;
const SOURCE_FILE = /\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|cs|[ch](?:pp)?|php|swift|exs?|vue|svelte)$/;
const REWRITES_FILES = /^(?:sed|perl|patch|apply_patch|python|node|ruby)$/;
const MOVES_FILES = /^(?:cp|mv|rm|touch)$/;
const REWRITES_WORK_TREE = /^(?:am|apply|checkout|cherry-pick|merge|pull|rebase|reset|restore|revert|stash|switch)$/;
const MAX_PATH_LENGTH = 200;

export function isEnvironmentFile(path: string): boolean {
  return ENVIRONMENT_FILE.test(path.slice(-MAX_PATH_LENGTH));
}

/** Whether a command may have changed the code under work, which would explain a later success by itself. */
export function editsCode({ program, args, writes, effect }: ShellCommand): boolean {
  if (effect !== 'change') return false;
  if (writes.some((path) => !isEnvironmentFile(path) && !SAVED_OUTPUT.test(path))) return true;
  if (program === 'git') return REWRITES_WORK_TREE.test(verbOf({ program, args, writes }));
  if (MOVES_FILES.test(program)) return args.some((arg) => SOURCE_FILE.test(arg));
  return REWRITES_FILES.test(program) && !args.some(isEnvironmentFile);
}
