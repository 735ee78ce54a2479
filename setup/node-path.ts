import { findLastingPrograms, type Host } from '../config/index.ts';
import { isOlder, programVersion } from './versions.ts';

export const OLDEST_NODE = '20.19';

/** A path that names one release, or lasts only as long as one shell. */
const SHORT_LIVED = /\d+\.\d+\.\d+|fnm_multishells|^\/snap\/node\/\d|^\/nix\/store\//;
/** A shim is slow, and runs whichever Node the current project asks for. */
const SHIM = /[\\/](?:shims|\.?volta[\\/]bin|Volta)[\\/]node[^\\/]*$|^\/snap\/bin\//i;

/** The links that package managers keep pointing at their current release. */
const ALIASES: [release: RegExp, alias: string][] = [
  [/\/Cellar\/([^/]+)\/[^/]+\//, '/opt/$1/'],
  [/([\\/])node-versions[\\/][^\\/]+[\\/]installation/, '$1aliases$1default'],
  [/([\\/]mise[\\/]installs[\\/]node[\\/]\d+)[\d.]+/, '$1'],
  [/([\\/]scoop[\\/]apps[\\/][^\\/]+[\\/])[^\\/]+/, '$1current'],
  [/^\/snap\/node\/\d+/, '/snap/node/current'],
];

export function isShortLived(node: string): boolean {
  return SHORT_LIVED.test(node);
}

/** Paths worth trying in place of `running`, best first. */
export function lastingCandidates(host: Host, running: string): string[] {
  const aliases = ALIASES.map(([release, alias]) => running.replace(release, alias));
  const system =
    host.platform === 'win32'
      ? [`${host.env.ProgramFiles ?? 'C:\\Program Files'}\\nodejs\\node.exe`]
      : [...(host.platform === 'darwin' ? ['/opt/homebrew/bin/node'] : []), '/usr/local/bin/node', '/usr/bin/node'];
  const candidates = [running, ...aliases, ...findLastingPrograms(host, 'node'), ...system];
  return [...new Set(candidates)].filter((node) => !isShortLived(node) && !SHIM.test(node) && !node.endsWith('.cmd'));
}

/** The Node most likely to outlive an upgrade. Agents started from a desktop have no useful PATH, so it is absolute. */
export async function lastingNode(host: Host, running = process.execPath): Promise<string> {
  for (const node of lastingCandidates(host, running)) {
    if (node === running || isSupported(await programVersion(host, node))) return node;
  }
  return running;
}

export function isSupported(version: string | undefined): boolean {
  return version !== undefined && !isOlder(version, OLDEST_NODE);
}
