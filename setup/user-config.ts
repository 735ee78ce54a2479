import { userConfigFile } from '../config/index.ts';
import { makePrivateFolder } from '../store/index.ts';
import { removeValue, setValue } from './edit/json-text.ts';
import { nodeAt } from './edit/json-tree.ts';
import { editing } from './edit/shared-file.ts';
import { encodeSaved, readSaved, writeSaved } from './saved-file.ts';

export function hasUserSetting(home: string, path: readonly string[]): boolean {
  return nodeAt(readSaved(userConfigFile(home))?.text ?? '', path) !== undefined;
}

/** Sets one key of the user's config.json, such as `['reviewer', 'backend']`. Comments and layout are kept. */
export function setUserConfig(home: string, path: readonly string[], value: unknown): void {
  editUserConfig(home, (text) => setValue(text, path, value));
}

export function unsetUserConfig(home: string, path: readonly string[]): void {
  editUserConfig(home, (text) => removeValue(text, path, '{}'));
}

function editUserConfig(home: string, edit: (text: string) => string): void {
  const file = userConfigFile(home);
  const saved = readSaved(file);
  const text = saved?.text ?? '';
  const edited = editing(file, text, () => edit(text));
  if (edited === text) return;
  makePrivateFolder(home);
  writeSaved(home, file, encodeSaved(saved, edited, file), saved?.mode);
}
