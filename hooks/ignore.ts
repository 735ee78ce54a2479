import { relative, resolve } from 'node:path';
import type { Workspace } from '../config/index.ts';
import { type Call, matchesCommand } from '../detector/index.ts';

/** Longer names are not matched, which bounds the cost of a full list of the longest globs. */
const MAX_NAME_LENGTH = 300;

type NameCheck = (name: string) => boolean;

export async function loadIgnoreCheck({
  config,
  project,
}: Pick<Workspace, 'config' | 'project'>): Promise<(call: Call) => boolean> {
  const isIgnoredTool = await globCheck(config.ignore.tools);
  const isIgnoredName = await globCheck(config.ignore.paths);
  const isIgnoredPath = (path: string): boolean =>
    [path, relative(project.root, path)].some((name) => isIgnoredName(name.replaceAll('\\', '/')));

  return (call) => {
    if (isIgnoredTool(call.tool)) return true;
    if (call.kind === 'shell' && matchesCommand(config.ignore.commands, call.command)) return true;
    if (config.ignore.paths.length === 0) return false;
    const paths = pathsOf(call);
    return paths.length > 0 && paths.every((path) => isIgnoredPath(resolve(call.cwd, path)));
  };
}

function pathsOf(call: Call): string[] {
  if (call.kind === 'edit') return call.edits.map(({ path }) => path);
  return [call.kind === 'read' && call.path ? call.path : call.cwd];
}

async function globCheck(globs: readonly string[]): Promise<NameCheck> {
  if (globs.length === 0) return () => false;
  const matchers = globs.map((await import('./name-glob.ts')).globMatcher);
  return (name) => name.length <= MAX_NAME_LENGTH && matchers.some((matches) => matches(name));
}
