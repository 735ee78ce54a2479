import { responseText, textField } from '../../payload.ts';
import { SERVICE_NAME } from '../../service-names.ts';
import type { ReadSession } from './service.ts';
import { type Options, once, quietly, type ToolCall, watchSessions } from './sessions.ts';

interface Text {
  type: 'text';
  text: string;
}

interface ToolEvent {
  sessionID: string;
  id: string;
  tool: string;
  input: unknown;
}

interface ToolResult {
  /** The tool's own value. A shell's has the command's output, without the remarks that `content` adds. */
  output?: unknown;
  content?: string | object[];
  metadata?: object;
}

interface ToolEvents {
  'execute.before': ToolEvent;
  'execute.after': ToolEvent & ({ status: 'completed'; result: ToolResult } | { status: 'error'; error: Error });
}

interface SessionEvents {
  prompt: { sessionID: string; messageID: string; prompt: { text: string } };
  context: { sessionID: string; system: Text[]; messages: { id?: string; content: object[] }[] };
  compaction: { sessionID: string };
  'experimental.idle': { sessionID: string };
}

interface Hooks<Events> {
  hook<Name extends keyof Events>(name: Name, callback: (event: Events[Name]) => unknown): Promise<unknown>;
}

/** The parts of OpenCode 2's plugin interface that are used here. */
interface Context {
  location: { directory: string };
  tool?: Hooks<ToolEvents>;
  session: Hooks<SessionEvents> & {
    get(request: { sessionID: string }): Promise<{ parentID?: string }>;
    /** The messages since the last compaction, which is then the first. */
    context(request: { sessionID: string }): Promise<{ type: string }[]>;
  };
  mcp: { transform(edit: (servers: Pick<Map<string, object>, 'get' | 'set'>) => void): Promise<unknown> };
}

/** OpenCode 2 calls this, and later the function that it returns. It gives a plugin no way to address the user. */
export async function setup(context: Context, options: Options): Promise<(() => Promise<void>) | undefined> {
  const { tool } = context;
  const session: Hooks<SessionEvents> = context.session;
  // Late releases of version 1 call this too, without the hooks.
  if (!tool) return undefined;
  const parents = new Map<string, Promise<string | undefined>>();
  const promptNotes = new Map<string | undefined, string>();
  const parentOf = (sessionID: string): Promise<string | undefined> =>
    once(parents, sessionID, async () => (await context.session.get({ sessionID }).catch(() => undefined))?.parentID);
  const readSession: ReadSession = async (sessionID) => {
    const [info, messages] = await Promise.all([
      context.session.get({ sessionID }),
      context.session.context({ sessionID }),
    ]);
    return messages.some(({ type }) => type === 'compaction') ? undefined : { info, messages };
  };
  const sessions = watchSessions({ directory: context.location.directory, parentOf, readSession }, options);

  await on(session, 'prompt', async ({ sessionID, messageID, prompt }) => {
    await sessions.start(sessionID);
    const text = await sessions.prompt(sessionID, [{ text: prompt.text }]);
    if (text) promptNotes.set(messageID, text);
  });
  await on(session, 'context', async ({ sessionID, system, messages }) => {
    const text = await sessions.start(sessionID);
    if (text) system.push({ type: 'text', text });
    // Added to the prompt itself, a note would be shown as the user's own words.
    for (const message of messages) {
      const note = promptNotes.get(message.id);
      if (note) message.content = withNote(message.content, note);
    }
  });
  await on(session, 'compaction', ({ sessionID }) => sessions.compacted(sessionID));
  await on(session, 'experimental.idle', ({ sessionID }) => sessions.idle(sessionID));
  await on(tool, 'execute.before', (event) => sessions.before(callOf(event)));
  await on(tool, 'execute.after', async (event) => {
    if (event.status === 'error') {
      const state = { status: 'error', input: event.input, error: event.error.message };
      const text = await sessions.failed(event.sessionID, { tool: event.tool, callID: event.id, state });
      if (text) event.error.message += `\n\n${text}`;
      return;
    }
    const { result } = event;
    const output = textField(result.output, 'output') ?? responseText(result);
    const text = await sessions.after(callOf(event), { output, metadata: result.metadata });
    // Without content, the model is shown the tool's value.
    if (text) event.result = { ...result, content: withNote(result.content ?? JSON.stringify(result.output), text) };
  });
  if (options.offersTools) {
    // Outside code mode, the model sees each tool by its name.
    const entry = { type: 'local', command: options.command, codemode: false };
    await quietly(() =>
      context.mcp.transform((servers) => servers.get(SERVICE_NAME) ?? servers.set(SERVICE_NAME, entry)),
    );
  }
  return sessions.stop;
}

/** A hook that this release of OpenCode lacks does not cost the others. */
function on<Events, Name extends keyof Events>(
  hooks: Hooks<Events>,
  name: Name,
  handle: (event: Events[Name]) => unknown,
): Promise<void> {
  return quietly(() => hooks.hook(name, (event) => quietly(() => handle(event))));
}

function callOf({ sessionID, id, tool, input }: ToolEvent): ToolCall {
  return { sessionID, callID: id, tool, args: input };
}

function withNote(content: string | object[] = [], text: string): object[] {
  return [...(typeof content === 'string' ? [{ type: 'text', text: content }] : content), { type: 'text', text }];
}
