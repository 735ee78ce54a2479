import { posix, win32 } from 'node:path';
import type { Call, FileEdit } from '../../detector/index.ts';
import { isJsonObject, type JsonObject, tryParseJson } from '../../text/index.ts';
import { editsInPatch } from '../patch.ts';
import { textField } from '../payload.ts';
import { toCall } from './calls.ts';

/** The names that the shell tool has had. Hooks call them all Bash. */
const SHELL_TOOLS = new Set(['exec_command', 'shell_command', 'shell', 'container.exec', 'local_shell']);
const SCRIPT_FLAG = /^(?:-l?c|-Command|\/c)$/i;
const WINDOWS_PATH = /^(?:[A-Za-z]:|\\\\)/;

/** A call as the model asked for it, in the form that a hook is told of it. */
export function requestedCall(id: string, tool: string, input: unknown, cwd: string): Call {
  if (tool === 'apply_patch') {
    return toCall(id, tool, { command: typeof input === 'string' ? input : textField(input, 'input') }, cwd);
  }
  if (!SHELL_TOOLS.has(tool) || !isJsonObject(input)) return toCall(id, tool, input, cwd);
  const folder = textField(input, 'workdir') ?? textField(input, 'working_directory');
  return shellCall(id, input.cmd ?? input.command, folder ? pathsLike(cwd).resolve(cwd, folder) : cwd);
}

/** The tool and input of a `function_call`, `custom_tool_call` or `local_shell_call`. */
export function requestIn(payload: JsonObject): { tool: string; input: unknown } {
  if (payload.type === 'local_shell_call') return { tool: 'local_shell', input: payload.action };
  const name = textField(payload, 'name') ?? '';
  const namespace = textField(payload, 'namespace');
  return {
    tool: namespace?.startsWith('mcp__') ? `${namespace.replace(/__$/, '')}__${name}` : name,
    input: payload.input ?? tryParseJson(textField(payload, 'arguments') ?? ''),
  };
}

/** A call from the record of its end, which is all that a call made by a script leaves. */
export function recordedCall(id: string, item: JsonObject, cwd: string): Call | undefined {
  switch (item.type) {
    case 'CommandExecution':
      return shellCall(id, item.command, folderOf(textField(item, 'cwd')) ?? cwd);
    case 'FileChange':
      return { id, tool: 'apply_patch', cwd, kind: 'edit', edits: editsInChanges(item.changes, cwd) };
    case 'McpToolCall':
      return toCall(id, `mcp__${textField(item, 'server')}__${textField(item, 'tool')}`, item.arguments, cwd);
    default:
      return undefined;
  }
}

/** A transcript may come from another platform than the one that reads it. */
function pathsLike(path: string): typeof posix {
  return WINDOWS_PATH.test(path) ? win32 : posix;
}

function shellCall(id: string, command: unknown, cwd: string): Call {
  if (!Array.isArray(command)) return toCall(id, 'Bash', { command }, cwd);
  const words = command.filter((word) => typeof word === 'string');
  if (words[0] === 'apply_patch') return toCall(id, 'apply_patch', { command: words[1] }, cwd);
  const isScript =
    words.length > 2 && SCRIPT_FLAG.test(words.at(-2) ?? '') && /(?:sh|shell|cmd)(?:\.exe)?$/i.test(words[0] ?? '');
  return toCall(id, 'Bash', { command: isScript ? words.at(-1) : words.map(quoted).join(' ') }, cwd);
}

function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function folderOf(location: string | undefined): string | undefined {
  if (!location?.startsWith('file://')) return location;
  try {
    const path = decodeURIComponent(location.slice('file://'.length));
    return /^\/[A-Za-z]:/.test(path) ? win32.normalize(path.slice(1)) : path;
  } catch {
    return undefined;
  }
}

/** Paths are made relative, as models write them in a patch. */
function editsInChanges(changes: unknown, cwd: string): FileEdit[] {
  return Object.entries(isJsonObject(changes) ? changes : {}).flatMap(([file, change]) => {
    const path = file.startsWith(cwd + pathsLike(cwd).sep) ? file.slice(cwd.length + 1) : file;
    const type = textField(change, 'type');
    if (type === 'add') return { path, before: undefined, after: textField(change, 'content') ?? '' };
    if (type === 'delete') return { path, before: '', after: undefined };
    return editsInPatch(`*** Update File: ${path}\n${textField(change, 'unified_diff') ?? ''}`);
  });
}
