import { existsSync } from 'node:fs';
import type { Workspace } from '../../config/index.ts';
import { type Change, destinationOf } from '../../gate/index.ts';

const HOME_FOLDER = /(?<![\w./~-])(?:\/(?:home|Users)\/\w|[A-Z]:[\\/]+Users[\\/])/;
/** Its group is the top folder. */
const ABSOLUTE_PATH = /(?<![\w./~*})>-])(\/[\w.-]+)\/[\w.-]\S*/g;
const ON_EVERY_MACHINE = /^\/(?:bin|sbin|usr\/s?bin|etc|dev|proc|sys|var\/(?:run|log))\//;

type Machine = Pick<Workspace, 'host' | 'project'>;

/** A path of this machine, or a person's likes. Neither belongs in a file that a team shares. */
export function looksPersonal(machine: Machine, text: string): boolean {
  const prose = text.replace(/`[^`]*`/g, ' ');
  return (
    namesOwnFolder(machine, text) ||
    /(?:^|[\s`"'(=])(?:~[\\/]|[A-Z]:\\)/.test(text) ||
    // A web route looks like a path, but its top folder is not here.
    [...text.matchAll(ABSOLUTE_PATH)].some(([path, top = '']) => !ON_EVERY_MACHINE.test(path) && existsSync(top)) ||
    /\bI(?:'m|'d| [a-z])|\b(?:[Mm]y|me)\s/.test(prose) ||
    /\b(?:user (?:prefers|likes|dislikes|wants|hates)|user's (?:preference|machine|laptop)|this (?:machine|laptop))\b/i.test(
      prose,
    )
  );
}

/** The first change that would write a home folder, or this checkout's path, into the repository. */
export function findLeakedPath(workspace: Workspace, changes: readonly Change[]): Change | undefined {
  return changes.find(({ file, before = '', after = '' }) => {
    const old = new Set(before.split('\n'));
    const isLeak = after.split('\n').some((line) => !old.has(line) && namesOwnFolder(workspace, line));
    return isLeak && destinationOf(file, workspace.project, workspace).isShared;
  });
}

function namesOwnFolder({ host, project }: Machine, text: string): boolean {
  // A checkout at `/app` is not named by `src/app` or `/apple`.
  const names = (folder: string): boolean =>
    text
      .split(folder)
      .some((after, index, parts) => index > 0 && !/^[\w-]/.test(after) && !/[\w.]$/.test(parts[index - 1] ?? ''));
  return (
    HOME_FOLDER.test(text) ||
    [host.userHome, project.root, project.location].some((one) => one.length > 1 && names(one))
  );
}
