import { SERVICE_NAME } from '../../service-names.ts';
import { type Note, type Options, once, quietly, type ToolCall, watchSessions } from './sessions.ts';

/** The parts of OpenCode 1's plugin interface that are used here. */
interface Context {
  directory: string;
  client: {
    tui: { showToast(request: { body: { message: string; variant: 'info' } }): Promise<unknown> };
    session: Record<'get' | 'messages', (request: { path: { id: string } }) => Promise<{ data?: object }>>;
  };
}

interface Part {
  id: string;
  sessionID: string;
  state?: { status: string; error?: string; time?: { end?: number } };
}

interface BusEvent {
  type: string;
  properties: { sessionID: string; info?: { parentID?: string }; part?: Part };
}

interface ToolOutput {
  output?: string;
  /** An MCP tool's. */
  content?: object[];
}

type Hook = (input: never, output: never) => Promise<unknown>;

/** OpenCode 1 calls this, and gets the hooks by name. */
export function server(context: Context, options: Options): Record<string, Hook> {
  const loadedAt = Date.now();
  const parents = new Map<string, string | undefined>();
  // These notes are not kept in the conversation, so they are added anew to each request.
  const failureNotes = new Map<string, Note>();
  const sessions = watchSessions(
    {
      directory: context.directory,
      parentOf: (session) => parents.get(session),
      async readSession(id) {
        const { session } = context.client;
        const [info, messages] = await Promise.all([session.get({ path: { id } }), session.messages({ path: { id } })]);
        return info.data && messages.data && { info: info.data, messages: messages.data };
      },
      tellUser: (message) => context.client.tui.showToast({ body: { message, variant: 'info' } }),
    },
    options,
  );

  /** The event and the next request may come in either order. Failures from before this run are history. */
  async function failureNote(part: Part | undefined): Note {
    if (part?.state?.status !== 'error' || (part.state.time?.end ?? loadedAt) < loadedAt) return undefined;
    return once(failureNotes, part.id, () => sessions.failed(part.sessionID, part));
  }

  return allQuietly({
    async config(config: { mcp?: object }) {
      // An entry of the user's own, such as one that turns the server off, wins.
      if (options.offersTools)
        config.mcp = { [SERVICE_NAME]: { type: 'local', command: options.command }, ...config.mcp };
    },
    dispose: sessions.stop,
    async event({ event: { type, properties } }: { event: BusEvent }) {
      const session = properties.sessionID;
      if (type === 'session.created') parents.set(session, properties.info?.parentID);
      if (type === 'session.compacted') sessions.compacted(session);
      if (type === 'session.idle') await sessions.idle(session);
      if (type === 'message.part.updated') await failureNote(properties.part);
    },
    async 'chat.message'({ sessionID }: { sessionID: string }, { parts }: { parts: Part[] }) {
      await sessions.start(sessionID);
      // Attached files can be large, and only the words matter.
      const words = parts.filter((part) => 'text' in part);
      const text = await sessions.prompt(sessionID, words);
      const last = words.at(-1);
      if (text && last) parts.push({ ...last, ...{ id: `${last.id}u`, text, synthetic: true } });
    },
    'tool.execute.before': (call: ToolCall, { args }: { args: unknown }) => sessions.before({ ...call, args }),
    async 'tool.execute.after'(call: ToolCall, output: ToolOutput) {
      const text = await sessions.after(call, output);
      if (text && typeof output.output === 'string') output.output += `\n\n${text}`;
      else if (text) output.content?.push({ type: 'text', text });
    },
    async 'experimental.chat.messages.transform'(_input: object, { messages }: { messages: { parts: Part[] }[] }) {
      for (const part of messages.flatMap(({ parts }) => parts)) {
        const text = await failureNote(part);
        if (text && part.state && !part.state.error?.endsWith(text)) part.state.error += `\n\n${text}`;
      }
    },
    async 'experimental.chat.system.transform'({ sessionID }: { sessionID: string }, { system }: { system: string[] }) {
      const text = await sessions.startNote(sessionID);
      // Some providers take only one system message.
      if (text) system.push([...system.splice(-1), text].join('\n\n'));
    },
  });
}

function allQuietly(hooks: Record<string, Hook>): Record<string, Hook> {
  return Object.fromEntries(
    Object.entries(hooks).map(([name, hook]): [string, Hook] => [
      name,
      (input, output) => quietly(() => hook(input, output)),
    ]),
  );
}
