import { join, relative } from 'node:path';
import { parseLenientJson, readTextFile } from '../config/index.ts';
import { isJsonObject, type JsonObject } from '../text/index.ts';
import type { InstallSite } from './registration.ts';

/** The skills folder that several agents read, so that one copy serves them all. */
export function sharedSkillsFolder({ host, scope, project }: InstallSite): string {
  return join(scope === 'user' ? host.userHome : project.root, '.agents', 'skills');
}

/** What to tell the user after an install into `places`, which in a project may be committed. */
export function stepsAfterInstall({ scope, project }: InstallSite, ...places: string[]): string[] {
  const names = places.map((place) => relative(project.root, place)).join(' and ');
  const caution = `Keep the changes in ${names} out of your commits: they name paths on this machine.`;
  return ['Start a new session.', ...(scope === 'project' ? [caution] : [])];
}

/** An agent's JSON settings; none when the file is missing or unreadable, which the agent itself will complain of. */
export function readSettings(file: string): JsonObject {
  try {
    const settings = parseLenientJson(readTextFile(file) ?? '', file);
    return isJsonObject(settings) ? settings : {};
  } catch {
    return {};
  }
}
