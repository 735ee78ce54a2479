import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { defaultConfig } from './defaults.ts';
import type { LoadedConfig } from './layers.ts';
import type { Project } from './project.ts';

export function userConfigFile(home: string): string {
  return join(home, 'config.json');
}

/** Defaults, then the user's file, then the repository's. */
export async function loadConfig(home: string, project: Project): Promise<LoadedConfig> {
  const userFile = userConfigFile(home);
  // In a session started in the user's home folder the two are one file.
  const files = [...new Set([userFile, join(project.root, '.unloop', 'config.json')])].filter(existsSync);
  if (files.length === 0) return { config: defaultConfig, problems: [] };
  return (await import('./layers.ts')).layerConfigs(files, userFile);
}
