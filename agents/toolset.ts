import { resolve } from 'node:path';
import type { Call, Result } from '../detector/index.ts';
import { editsInPatch } from './patch.ts';
import { textField } from './payload.ts';

/** What one agent calls its tools and their arguments. Where it has several names for an argument, the first found wins. */
export interface Toolset {
  shell: readonly string[];
  edit: readonly string[];
  read: readonly string[];
  isMcp(tool: string): boolean;
  fields: {
    /** Where a shell command runs, when not in the session's folder. */
    folder?: readonly string[];
    path: readonly string[];
    before: readonly string[];
    after: readonly string[];
    /** The text of an `apply_patch` call. */
    patch?: readonly string[];
  };
}

export function toCall({ fields, ...tools }: Toolset, id: string, tool: string, input: unknown, cwd: string): Call {
  const field = (names: readonly string[] = []): string | undefined =>
    names.map((name) => textField(input, name)).find((text) => text !== undefined);
  const command = field(['command']);
  const path = field(fields.path);
  if (tools.shell.includes(tool) && command !== undefined) {
    const folder = field(fields.folder);
    return { id, tool, cwd: folder ? resolve(cwd, folder) : cwd, kind: 'shell', command };
  }
  if (tools.edit.includes(tool)) {
    const patch = typeof input === 'string' ? input : field(fields.patch);
    if (patch !== undefined) return { id, tool, cwd, kind: 'edit', edits: editsInPatch(patch) };
    if (path !== undefined) {
      return {
        id,
        tool,
        cwd,
        kind: 'edit',
        edits: [{ path, before: field(fields.before), after: field(fields.after) }],
      };
    }
  }
  if (tools.read.includes(tool)) return { id, tool, cwd, kind: 'read', path, input };
  const isBuiltIn = tools.shell.includes(tool) || tools.edit.includes(tool);
  return { id, tool, cwd, kind: !isBuiltIn && tools.isMcp(tool) ? 'mcp' : 'other', input };
}

/** What a successful edit or read returns is a file's text, which says nothing about the outcome. */
export function success(call: Call, output: string): Result {
  return { status: 'ok', output: call.kind === 'edit' || call.kind === 'read' ? '' : output };
}

export function exited(exitCode: number, output: string): Result {
  return { status: exitCode === 0 ? 'ok' : 'failed', exitCode, output };
}
