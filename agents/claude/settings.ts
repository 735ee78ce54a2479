import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ENTRY_FILE, type Host } from '../../config/index.ts';
import { isJsonObject, type JsonObject } from '../../text/index.ts';
import type { Diagnosis, InstallSite } from '../registration.ts';
import { SERVICE_NAME } from '../service-names.ts';
import { readSettings } from '../sites.ts';
import { claudeFolder } from './folder.ts';

interface Layer {
  file: string;
  settings: JsonObject;
  isManaged: boolean;
}

/** Claude Code's own file, which lists the user's servers and each project's. */
export function stateFile(host: Host): string {
  return join(host.env.CLAUDE_CONFIG_DIR ? claudeFolder(host) : host.userHome, '.claude.json');
}

export function projectKey({ platform }: Host, location: string): string {
  return platform === 'win32' ? location.replaceAll('\\', '/') : location;
}

export function hasPlugin(site: InstallSite): boolean {
  return enablesPlugin(layersOf(site));
}

export async function checkHooksAreOn(site: InstallSite): Promise<Diagnosis[]> {
  const layers = layersOf(site);
  const managed = layers.filter(({ isManaged }) => isManaged);
  const problem = (message: string, key: string, among: Layer[]): Diagnosis[] => {
    const layer = layerTurningOn(key, among);
    if (!layer) return [];
    const remedy = `${layer.isManaged ? 'Ask your administrator to remove' : 'Remove'} "${key}" from ${layer.file}.`;
    return [{ check: 'registration', level: 'problem', message, remedy }];
  };
  return [
    ...problem('all hooks are turned off', 'disableAllHooks', layers),
    // The hooks of a plugin that the administrator turned on count as managed.
    ...(enablesPlugin(managed) ? [] : problem('only managed hooks may run', 'allowManagedHooksOnly', managed)),
  ];
}

export function serviceObstacle(site: InstallSite): string | undefined {
  const { host, project } = site;
  const exclusive = join(managedFolder(host), 'managed-mcp.json');
  if (existsSync(exclusive)) return `${exclusive} allows no server but its own`;

  const { projects } = readSettings(stateFile(host));
  const here = isJsonObject(projects) && projects[projectKey(host, project.location)];
  if (isJsonObject(here) && [here.disabledMcpServers].flat().includes(SERVICE_NAME))
    return `this project's "disabledMcpServers" in ${stateFile(host)} names it`;

  const layers = layersOf(site);
  const denying = layers.find(({ settings }) => listsService(settings.deniedMcpServers));
  if (denying) return `"deniedMcpServers" in ${denying.file} names it`;

  // The lists of all layers add up, unless the administrator's alone counts.
  const managed = layers.filter(({ isManaged }) => isManaged);
  const allowing = (layerTurningOn('allowManagedMcpServersOnly', managed) ? managed : layers).filter(({ settings }) =>
    Array.isArray(settings.allowedMcpServers),
  );
  const isAllowed = allowing.some(({ settings }) => listsService(settings.allowedMcpServers));
  return allowing[0] && !isAllowed ? `"allowedMcpServers" in ${allowing[0].file} leaves it out` : undefined;
}

function listsService(list: unknown): boolean {
  return [list]
    .flat()
    .filter(isJsonObject)
    .some(
      ({ serverName, serverCommand }) =>
        serverName === SERVICE_NAME || [serverCommand].flat().some((word) => String(word).endsWith(ENTRY_FILE)),
    );
}

function enablesPlugin(layers: readonly Layer[]): boolean {
  const plugins = Object.assign({}, ...layers.map(({ settings }) => settings.enabledPlugins));
  return Object.entries(plugins).some(([name, isOn]) => name.startsWith(`${SERVICE_NAME}@`) && isOn === true);
}

function layerTurningOn(key: string, layers: readonly Layer[]): Layer | undefined {
  const layer = layers.findLast(({ settings }) => key in settings);
  return layer?.settings[key] === true ? layer : undefined;
}

/** The settings in force here, weakest first. A file that does not parse is the registration check's to report. */
function layersOf({ host, project }: InstallSite): Layer[] {
  const own = [
    join(claudeFolder(host), 'settings.json'),
    join(project.root, '.claude', 'settings.json'),
    join(project.root, '.claude', 'settings.local.json'),
  ];
  return [...own, ...managedFiles(host)].map((file) => ({
    file,
    settings: readSettings(file),
    isManaged: !own.includes(file),
  }));
}

function managedFiles(host: Host): string[] {
  const main = join(managedFolder(host), 'managed-settings.json');
  const dropIns = join(managedFolder(host), 'managed-settings.d');
  try {
    const names = readdirSync(dropIns).filter((name) => name.endsWith('.json') && !name.startsWith('.'));
    return [main, ...names.sort().map((name) => join(dropIns, name))];
  } catch {
    return [main];
  }
}

function managedFolder({ platform, env }: Host): string {
  if (platform === 'win32') return join(env.ProgramFiles ?? 'C:\\Program Files', 'ClaudeCode');
  return platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';
}
