import { addedConfigFile, userConfigFile, userConfigFiles } from '../config/index.ts';
import { makePrivateFolder } from '../store/index.ts';
import { removeValue, setValue } from './edit/json-text.ts';
import { nodeAt } from './edit/json-tree.ts';
import { editing } from './edit/shared-file.ts';
import { encodeSaved, readSaved, writeSaved } from './saved-file.ts';

/** The settings that release 0.1.0 does not know. */
const ADDED_SETTINGS = ['hints'];

export function hasUserSetting(home: string, path: readonly string[]): boolean {
  return userConfigFiles(home).some((file) => nodeAt(readSaved(file)?.text ?? '', path) !== undefined);
}

/** Sets one key of the user's config, such as `['reviewer', 'backend']`. Comments and layout are kept. */
export function setUserConfig(home: string, path: readonly string[], value: unknown): void {
  const isAdded = ADDED_SETTINGS.includes(path.join('.'));
  editConfig(home, isAdded ? addedConfigFile(home) : userConfigFile(home), (text) => setValue(text, path, value));
  if (isAdded) editConfig(home, userConfigFile(home), (text) => removeValue(text, path, '{}'));
}

export function unsetUserConfig(home: string, path: readonly string[]): void {
  for (const file of userConfigFiles(home)) editConfig(home, file, (text) => removeValue(text, path, '{}'));
}

function editConfig(home: string, file: string, edit: (text: string) => string): void {
  const saved = readSaved(file);
  const text = saved?.text ?? '';
  const edited = editing(file, text, () => edit(text));
  if (edited === text) return;
  makePrivateFolder(home);
  writeSaved(home, file, encodeSaved(saved, edited, file), saved?.mode);
}
