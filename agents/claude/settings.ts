import { join } from 'node:path';
import type { JsonObject } from '../../config/json.ts';
import type { Finding, Site } from '../registration.ts';
import { SERVICE_NAME } from '../service-names.ts';
import { readSettings } from '../sites.ts';
import { claudeFolder } from './folder.ts';

export function hasPlugin(site: Site): boolean {
  const plugins = Object.assign({}, ...layersOf(site).map(({ settings }) => settings.enabledPlugins));
  return Object.entries(plugins).some(([name, isOn]) => name.startsWith(`${SERVICE_NAME}@`) && isOn === true);
}

export async function checkHooksAreOn(site: Site): Promise<Finding[]> {
  const layer = layersOf(site).findLast(({ settings }) => 'disableAllHooks' in settings);
  if (layer?.settings.disableAllHooks !== true) return [];
  const remedy = `Remove "disableAllHooks" from ${layer.file}.`;
  return [{ check: 'registration', level: 'problem', message: 'all hooks are turned off', remedy }];
}

/** The settings in force here, weakest first. A file that does not parse is the registration check's to report. */
function layersOf({ host, project }: Site): { file: string; settings: JsonObject }[] {
  const files = [
    join(claudeFolder(host), 'settings.json'),
    join(project.root, '.claude', 'settings.json'),
    join(project.root, '.claude', 'settings.local.json'),
  ];
  return files.map((file) => ({ file, settings: readSettings(file) }));
}
