import type { JsonObject } from '../text/index.ts';
import type { Launch, ServerEntry } from './registration.ts';
import { SERVICE_NAME } from './service-names.ts';

export const HOOK_TIMEOUT_SECONDS = 5;

/** What follows `node` to answer one payload. `event` is for agents whose payloads do not name it. */
export function hookArguments({ entry }: Launch, agent: string, event?: string): string[] {
  return [entry, 'hook', agent, ...(event ? [event] : [])];
}

/** What follows `node` to start the service. A small young generation keeps a long-lived process small. */
export function serviceArguments({ entry }: Launch): string[] {
  return ['--max-semi-space-size=1', entry, 'serve'];
}

/** The service under `mcpServers`, where most agents list their servers. The command transport takes it out. */
export function mcpServerEntry(file: string, launch: Launch, fields: JsonObject = {}): ServerEntry {
  const server = { ...fields, command: launch.node, args: serviceArguments(launch) };
  const value = launch.transport === 'service' ? server : undefined;
  return { kind: 'server', file, path: ['mcpServers', SERVICE_NAME], value };
}

export function posixWord(word: string): string {
  return /^[\w/.:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** PowerShell takes typographic quotes for quotes too. */
function powershellWord(word: string): string {
  return /^[a-z]+$/i.test(word) ? word : `'${word.replace(/['\u2018-\u201b]/g, '$&$&')}'`;
}

// Both lines succeed even when Node or the runtime is gone: some agents refuse the call when a hook fails.

export function posixHookLine(launch: Launch, agent: string, event?: string): string {
  return `${[launch.node, ...hookArguments(launch, agent, event)].map(posixWord).join(' ')} || true`;
}

export function powershellHookLine(launch: Launch, agent: string, event?: string): string {
  return `& ${[launch.node, ...hookArguments(launch, agent, event)].map(powershellWord).join(' ')}; exit 0`;
}

/** For an agent that hands its hook to a POSIX shell, or on Windows to PowerShell. */
export function hookLine(platform: NodeJS.Platform, launch: Launch, agent: string, event?: string): string {
  return (platform === 'win32' ? powershellHookLine : posixHookLine)(launch, agent, event);
}

/** The program and arguments that run such a line. */
export function throughShell(platform: NodeJS.Platform, line: string): string[] {
  return platform === 'win32'
    ? [
        'powershell.exe',
        '-NoProfile',
        '-NonInteractive',
        '-EncodedCommand',
        Buffer.from(line, 'utf16le').toString('base64'),
      ]
    : ['/bin/sh', '-c', line];
}
