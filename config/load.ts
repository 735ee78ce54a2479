import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { defaultConfig } from './defaults.ts';
import type { LoadedConfig } from './layers.ts';
import type { Project } from './project.ts';

export function userConfigFile(home: string): string {
  return join(home, 'config.json');
}

/** Release 0.1.0 leaves out a whole config.json for one key that it does not know, so such keys are set here. */
export function addedConfigFile(home: string): string {
  return join(home, 'config.added.json');
}

/** Both of the user's files. The later one wins. */
export function userConfigFiles(home: string): string[] {
  return [addedConfigFile(home), userConfigFile(home)];
}

/** Defaults, then the user's files, then the repository's. */
export async function loadConfig(home: string, project: Project): Promise<LoadedConfig> {
  const userFiles = userConfigFiles(home);
  // In a session started in the user's home folder the two are one file.
  const files = [...new Set([...userFiles, join(project.root, '.unloop', 'config.json')])].filter(existsSync);
  if (files.length === 0) return { config: defaultConfig, problems: [] };
  return (await import('./layers.ts')).layerConfigs(files, userFiles);
}
