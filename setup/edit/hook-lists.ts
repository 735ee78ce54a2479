import { isDeepStrictEqual } from 'node:util';
import { HOOK_TOOL, type HookLists, SERVICE_NAME } from '../../agents/index.ts';
import { ENTRY_FILE } from '../../config/index.ts';
import { isJsonObject, type JsonObject } from '../../text/index.ts';
import { appendItem, removeValue, setValue } from './json-text.ts';
import { type JsonPath, valueAt } from './json-tree.ts';

export interface FoundHandler {
  event: string;
  handler: JsonObject;
  path: JsonPath;
  /** The handler with its group, when it is alone in one. */
  entryPath: JsonPath;
}

/** unloop's handlers in a settings file, whichever version wrote them. */
export function findHandlers(text: string): FoundHandler[] {
  const lists = valueAt(text, ['hooks']);
  return Object.entries(isJsonObject(lists) ? lists : {}).flatMap(([event, list]) =>
    (Array.isArray(list) ? list : []).flatMap((entry: unknown, index): FoundHandler[] => {
      const entryPath = ['hooks', event, index];
      if (isOurs(entry)) return [{ event, handler: entry, path: entryPath, entryPath }];
      const group: unknown[] = isJsonObject(entry) && Array.isArray(entry.hooks) ? entry.hooks : [];
      return group.flatMap((handler, place) => {
        const path = [...entryPath, 'hooks', place];
        return isOurs(handler) ? [{ event, handler, path, entryPath: group.length === 1 ? entryPath : path }] : [];
      });
    }),
  );
}

function isOurs(handler: unknown): handler is JsonObject {
  if (!isJsonObject(handler)) return false;
  if (handler.type === 'mcp_tool') return handler.server === SERVICE_NAME && handler.tool === HOOK_TOOL;
  const words = [handler.command, handler.args, handler.bash, handler.powershell].flat().join(' ');
  return words.replace(/['"]/g, '').includes(`${ENTRY_FILE} hook `);
}

export function handlerOf(entry: JsonObject): unknown {
  return Array.isArray(entry.hooks) ? entry.hooks[0] : entry;
}

/** Handlers are added last and updated in place: Codex ties its trust in everyone's hooks to their positions. */
export function addHooks(text: string, { hooks, required = {} }: HookLists, original: string): string {
  const isSurplus = (found: FoundHandler, index: number, all: FoundHandler[]): boolean =>
    !Object.hasOwn(hooks, found.event) || all[index - 1]?.event === found.event;
  let result = removeWhere(text, isSurplus, original);
  for (const [key, value] of Object.entries(required)) {
    if (valueAt(result, [key]) === undefined) result = setValue(result, [key], value);
  }
  const present = findHandlers(result);
  for (const [event, entry] of Object.entries(hooks)) {
    const found = present.find((handler) => handler.event === event);
    result = found ? setValue(result, found.path, handlerOf(entry)) : appendItem(result, ['hooks', event], entry);
  }
  return result;
}

export function removeHooks(text: string, { required = {} }: HookLists, original: string): string {
  const rest = removeWhere(text, () => true, original);
  // Hooks that others have added since may need the required keys too.
  if (rest === text || !isDeepStrictEqual(valueAt(rest, ['hooks']), valueAt(original, ['hooks']))) return rest;
  return Object.keys(required)
    .filter((key) => valueAt(original, [key]) === undefined)
    .reduce((result, key) => removeValue(result, [key], original), rest);
}

function removeWhere(
  text: string,
  test: (found: FoundHandler, index: number, all: FoundHandler[]) => boolean,
  original: string,
): string {
  const found = findHandlers(text).findLast(test);
  return found ? removeWhere(removeValue(text, found.entryPath, original), test, original) : text;
}
