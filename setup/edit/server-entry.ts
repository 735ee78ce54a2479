import { isDeepStrictEqual } from 'node:util';
import type { ServerEntry } from '../../agents/index.ts';
import { ENTRY_FILE, SIGN_IN_VARIABLES, UserError } from '../../config/index.ts';
import { isJsonObject, type JsonObject } from '../../text/index.ts';
import { removeValue, setValue } from './json-text.ts';
import { valueAt } from './json-tree.ts';
import { removeTable, setTable, tableAt } from './toml-table.ts';

export function isTomlFile(file: string): boolean {
  return file.endsWith('.toml');
}

function currentValue(text: string, { file, path }: ServerEntry): unknown {
  return isTomlFile(file) ? tableAt(text, path) : valueAt(text, path);
}

function isOurs(server: unknown): server is JsonObject {
  return isJsonObject(server) && [server.args].flat().some((word) => String(word).endsWith(ENTRY_FILE));
}

/** What the user has added to the entry, such as environment variables, is kept. */
export function addServer(text: string, entry: ServerEntry): string {
  const { file, path, value = {} } = entry;
  const current = currentValue(text, entry);
  if (current !== undefined && !isOurs(current)) {
    throw new UserError(`${path.join('.')} is not unloop's own entry; remove it, or use --transport command`);
  }
  const changed = Object.entries(value)
    .map(([key, wanted]): [string, unknown] => {
      const present = current?.[key];
      // What the user added stays. Sign-in variables go when the reviewer does.
      const addsUp = key !== 'args' && Array.isArray(wanted) && Array.isArray(present);
      return [
        key,
        addsUp
          ? [
              ...new Set([
                ...present.filter((one) => wanted.includes(one) || !SIGN_IN_VARIABLES.includes(one)),
                ...wanted,
              ]),
            ]
          : wanted,
      ];
    })
    .filter(([key, wanted]) => !isDeepStrictEqual(current?.[key], wanted));
  if (changed.length === 0) return text;
  if (isTomlFile(file)) return setTable(text, path, Object.fromEntries(changed));
  return setValue(text, path, { ...current, ...Object.fromEntries(changed) });
}

/** Whether the entry has all that it needs. More does no harm, such as sign-in variables with no reviewer on. */
export function holdsServer(text: string, entry: ServerEntry): boolean {
  const current = currentValue(text, entry);
  return (
    isOurs(current) &&
    Object.entries(entry.value ?? {}).every(([key, wanted]) => {
      const present = current[key];
      return key !== 'args' && Array.isArray(wanted) && Array.isArray(present)
        ? wanted.every((one) => present.includes(one))
        : isDeepStrictEqual(present, wanted);
    })
  );
}

export function removeServer(text: string, entry: ServerEntry, original: string): string {
  if (!isOurs(currentValue(text, entry))) return text;
  return isTomlFile(entry.file) ? removeTable(text, entry.path) : removeValue(text, entry.path, original);
}
