import type { Digest, Digester } from '../config/index.ts';
import { firstAndLast, headAndTail } from '../text/index.ts';
import type { Call, FileEdit } from './call.ts';
import { resolvePath } from './resolve-path.ts';
import type { Effect } from './shell/effect.ts';
import { readShellLine } from './shell/line.ts';
import { placeOf, signLine } from './shell/sign.ts';
import type { ActionFields, Signature } from './signature.ts';

const MAX_EDITED_FILES = 4;
const MAX_SIGNED_LENGTH = 256 * 1024;
const MAX_INPUT_DEPTH = 16;
const TOOL_EFFECTS: [RegExp, Effect][] = [
  [
    /^(?:BashOutput|TaskOutput|Monitor|write_stdin|read_(?:bash|powershell|agent|background_output))$|(?:^|_)(?:wait|sleep|poll)/i,
    'wait',
  ],
  [/^(?:Todo|Task[A-Z]|Web|ToolSearch|Skill|update_plan)|(?:^|_)(?:get|list|read|search|find|view)/i, 'look'],
];

export function signCall(call: Call, digest: Digester): Signature {
  const { id, kind, cwd } = call;
  if (call.kind === 'shell') {
    const line = readShellLine(call.command);
    const place = placeOf(line, cwd);
    return { id: digest(id), kind, place: digest(place), ...signLine(line, place, digest) };
  }
  const fields = call.kind === 'edit' ? signEdits(call.edits, cwd, digest) : signInput(call, digest);
  return { id: digest(id), kind, place: digest(resolvePath(cwd)), ...fields };
}

function signEdits(changes: FileEdit[], cwd: string, digest: Digester): ActionFields {
  const sign = (text = ''): Digest => digest(headAndTail(text, MAX_SIGNED_LENGTH));
  const edits = firstAndLast(changes, MAX_EDITED_FILES).map(({ path, before, after }) => ({
    file: digest(resolvePath(cwd, path)),
    from: before === undefined ? undefined : sign(before),
    to: sign(after),
  }));
  const all = changes.length > edits.length ? changes : edits;
  return { action: sign(JSON.stringify(all)), effect: 'change', edits };
}

function signInput({ kind, tool, input, cwd }: Call & { input: unknown }, digest: Digester): ActionFields {
  const name = tool.split('__').at(-1) ?? tool;
  const effect = kind === 'read' ? 'look' : (TOOL_EFFECTS.find(([pattern]) => pattern.test(name))?.[1] ?? 'run');
  const action = digest(headAndTail(`${tool}\n${inKeyOrder(input, 0)}`, MAX_SIGNED_LENGTH));
  const path = kind === 'mcp' && /edit|replace|patch/i.test(name) ? pathIn(input) : undefined;
  if (path === undefined) return { action, effect };
  return { action, effect: 'change', edits: [{ file: digest(resolvePath(cwd, path)), to: action }] };
}

function pathIn(input: unknown): string | undefined {
  const path: unknown = Object.entries(input ?? {}).find(([key]) => /path$/i.test(key))?.[1];
  return typeof path === 'string' ? path : undefined;
}

function inKeyOrder(value: unknown, depth: number): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? '';
  if (depth >= MAX_INPUT_DEPTH) return '…';
  const entries = Object.entries(value).map(([key, inner]) => `${key}:${inKeyOrder(inner, depth + 1)}`);
  return `{${entries.sort().join()}}`;
}
