import { posix } from 'node:path';
import * as z from 'zod/mini';
import { type Digest, type Digester, digestSchema } from '../config/digest.ts';
import type { Call, FileEdit } from './call.ts';
import { firstAndLast, headAndTail } from './head-and-tail.ts';
import type { ShellCommand } from './shell/commands.ts';
import { CHECK_KINDS, checkOf, EFFECTS, type Effect, isBuild, revertsCode, savedOutput } from './shell/effect.ts';
import { isActive, readShellLine, type ShellLine } from './shell/line.ts';

const flag = z.optional(z.literal(true));

export const signatureSchema = z.object({
  id: digestSchema,
  kind: z.enum(['shell', 'edit', 'read', 'mcp', 'other']),
  /** What is done, without `cd`, filters and wrappers that change nothing about it. */
  action: digestSchema,
  place: digestSchema,
  effect: z.enum(EFFECTS),
  /** How the output is filtered or saved. */
  view: z.optional(digestSchema),
  /** The command that a line is run for, when the line does more. */
  task: z.optional(digestSchema),
  /** It changes something before that command, as in `sed -i … && npm test`. */
  changesFirst: flag,
  /** It judges the code: by running tests, or by linting or checking types. */
  check: z.optional(z.enum(CHECK_KINDS)),
  /** All that it changes is built or installed, and no source. */
  onlyBuilds: flag,
  /** It puts earlier code back, as `git stash` does: for good, or only until the line ends. */
  reverts: z.optional(z.enum(['lasting', 'briefly'])),
  /** Each edited file, with the text taken out and the text put in. */
  edits: z.optional(z.array(z.object({ file: digestSchema, from: z.optional(digestSchema), to: digestSchema }))),
});

/** What is known of a call before it runs. */
export type Signature = z.infer<typeof signatureSchema>;

type Doing = Omit<Signature, 'id' | 'kind' | 'place'>;

const MAX_EDITED_FILES = 4;
const MAX_SIGNED_LENGTH = 256 * 1024;
const MAX_INPUT_DEPTH = 16;
const EDITS_FILES = /^(?:sed|perl|python|node|cat|echo|patch|cp|mv)$/;
const SETS_UP_SHELL = /^(?:export|unset|source|\.)$/;
const IDLE_WRAPPER = /^(?:g?timeout|time|nice|stdbuf|env|exec|\w+ -c)$/;
const TOOL_EFFECTS: [RegExp, Effect][] = [
  [
    /^(?:BashOutput|TaskOutput|Monitor|write_stdin|read_(?:bash|powershell|agent|background_output))$|(?:^|_)(?:wait|sleep|poll)/i,
    'wait',
  ],
  [/^(?:Todo|Task[A-Z]|Web|ToolSearch|Skill|AskUser|update_plan)|(?:^|_)(?:get|list|read|search|find|view)/i, 'look'],
];

export function signCall(call: Call, digest: Digester): Signature {
  const { id, kind, cwd } = call;
  if (call.kind === 'shell') {
    const line = readShellLine(call.command);
    const place = resolve(cwd, line.subject?.directory ?? '.');
    return { id: digest(id), kind, place: digest(place), ...signLine(line, place, digest) };
  }
  const doing = call.kind === 'edit' ? signEdits(call.edits, cwd, digest) : signInput(call, digest);
  return { id: digest(id), kind, place: digest(resolve(cwd, '.')), ...doing };
}

export function isSameAction(a: Signature, b: Signature): boolean {
  return a.action === b.action && a.place === b.place;
}

/** Whether two calls are run for the same command, whatever each prepares first. */
export function isSameTask(a: Signature, b: Signature): boolean {
  return (a.task ?? a.action) === (b.task ?? b.action) && a.place === b.place;
}

function signLine({ commands, subject, effect }: ShellLine, place: string, digest: Digester): Doing {
  const isActing = (command: ShellCommand, index: number): boolean => {
    if (command.role === 'steering') return !/^(?:cd|pushd|popd|export|true|:|exit|set|)$/.test(command.path);
    if (!subject || !isActive(subject)) return command.role === 'work' && command.effect === subject?.effect;
    return (
      isActive(command) || (command.effect === 'look' && index < commands.indexOf(subject) && command.joint === '|')
    );
  };
  const acting = commands.filter(isActing);
  const doing: Doing = { action: digest((acting.length > 0 ? acting : commands).map(spell).join('\n')), effect };
  const view = commands.flatMap((command) => {
    if (acting.includes(command)) return savedOutput(command);
    return command.effect === 'look' && command.role !== 'steering' ? command.text : [];
  });
  if (view.length > 0) doing.view = digest(view.join('\n'));
  if (!subject && commands.some(({ path }) => SETS_UP_SHELL.test(path))) doing.effect = 'change';
  if (!subject || !isActive(subject)) return doing;

  const before = commands.slice(0, commands.indexOf(subject));
  const changes = commands.filter((command) => command.effect === 'change');
  if (acting.length > 1) doing.task = digest(spell(subject));
  if (before.some((command) => command.effect === 'change')) doing.changesFirst = true;
  if (changes.length > 0 && changes.every(isBuild)) doing.onlyBuilds = true;
  const check = checkOf(subject);
  if (check) doing.check = check;
  const last = changes.findLastIndex(revertsCode);
  if (last >= 0 && changes.slice(last + 1).every(({ program }) => !EDITS_FILES.test(program))) {
    const isRestored = changes.some(({ args }) => args.includes('pop') || args.includes('apply'));
    doing.reverts = isRestored ? 'briefly' : 'lasting';
  }
  const [path] = subject.writes;
  if (path && subject.input !== undefined) doing.edits = [{ file: digest(resolve(place, path)), to: doing.action }];
  return doing;
}

function spell(command: ShellCommand): string {
  const { variables, wrappers, path, args, input = '', writes } = command;
  const settings = Object.entries(variables).map(([name, value]) => `${name}=${value}`);
  const launch = wrappers.filter((wrapper) => !IDLE_WRAPPER.test(wrapper));
  const written = writes.slice(savedOutput(command).length);
  return [...settings.sort(), ...launch, path, ...args, input, ...written].join('\0');
}

function signEdits(changes: FileEdit[], cwd: string, digest: Digester): Doing {
  const sign = (text = ''): Digest => digest(headAndTail(text, MAX_SIGNED_LENGTH));
  const edits = firstAndLast(changes, MAX_EDITED_FILES).map(({ path, before, after }) => ({
    file: digest(resolve(cwd, path)),
    from: before === undefined ? undefined : sign(before),
    to: sign(after),
  }));
  const all = changes.length > edits.length ? changes : edits;
  return { action: sign(JSON.stringify(all)), effect: 'change', edits };
}

function signInput({ kind, tool, input }: Call & { input: unknown }, digest: Digester): Doing {
  const name = tool.split('__').at(-1) ?? tool;
  const effect = kind === 'read' ? 'look' : (TOOL_EFFECTS.find(([pattern]) => pattern.test(name))?.[1] ?? 'run');
  return { action: digest(headAndTail(`${tool}\n${inKeyOrder(input, 0)}`, MAX_SIGNED_LENGTH)), effect };
}

function inKeyOrder(value: unknown, depth: number): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? '';
  if (depth >= MAX_INPUT_DEPTH) return '…';
  const entries = Object.entries(value).map(([key, inner]) => `${key}:${inKeyOrder(inner, depth + 1)}`);
  return `{${entries.sort().join()}}`;
}

/** By the text alone, and alike on every platform. */
function resolve(folder: string, path: string): string {
  const isAbsolute = /^(?:[/\\~$]|[A-Za-z]:)/.test(path);
  const joined = (isAbsolute ? path : path === '.' ? folder : `${folder}/${path}`).replaceAll('\\', '/');
  return (joined.includes('/.') ? posix.normalize(joined) : joined).replace(/(?<=.)\/$/, '');
}
