import { posix } from 'node:path';

/** Where a command runs. Without a root, no absolute path is inside the project. */
export interface Place {
  root?: string;
  /** Absolute, or from the root. */
  cwd: string;
}

const ROOT = /^\$\(git rev-parse --show-toplevel\)/;
const HERE = /^(?:\$PWD\b|\$\{PWD\}|\$\(pwd\))/;
const ABSOLUTE = /^(?:\/|[A-Za-z]:\/)/;
/** Anyone can put a program there. */
const UNTRUSTED = /(?:^|\/)(?:te?mp|shm|downloads)(?:\/|$)/i;
const INSTALLED = /^(?:\/|[A-Za-z]:\/|~\/|\$\{?(?:\w*HOME|\w*PATH|VIRTUAL_ENV)\b\}?)[^$`]*$/;

/** A path from the project's root. Undefined when it leads outside or into `.git`, or cannot be told. */
export function inProject(written: string, { root, cwd }: Place): string | undefined {
  const path = slashed(written).replace(HERE, '.');
  const whole = ROOT.test(path) ? path.replace(ROOT, '.') : ABSOLUTE.test(path) ? path : `${slashed(cwd)}/${path}`;
  if (/[$`]|[<>]\(/.test(whole) || /^[~%]|^-$/.test(path)) return undefined;
  const base = root === undefined ? undefined : `${slashed(root).replace(/\/$/, '')}/`;
  const inner = posix.normalize(base && `${whole}/`.startsWith(base) ? `./${whole.slice(base.length)}` : whole);
  return ABSOLUTE.test(inner) || /^\.\.(?:\/|$)|(?:^|\/)\.git(?:\/|$)/.test(inner) ? undefined : inner;
}

/** Whether programs and libraries may be taken from there: the project, or where toolchains are installed. */
export function holdsTools(path: string, place: Place): boolean {
  return inProject(path, place) !== undefined || (INSTALLED.test(slashed(path)) && !UNTRUSTED.test(slashed(path)));
}

function slashed(path: string): string {
  return path.replaceAll('\\', '/');
}
