import { askHook } from './ask-hook.ts';

// This runs inside OpenCode, under Bun, from a bundle of its own. It only carries payloads out and notes back.

/** The parts of OpenCode's plugin interface that are used here. */
interface Context {
  directory: string;
  client: { tui: { showToast(request: { body: { message: string; variant: 'info' } }): Promise<unknown> } };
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

type Note = Promise<string | undefined>;
type Hook = (input: never, output: never) => Promise<void>;

const TIME_LIMIT_MS = 5000;

export function createPlugin(context: Context, command: string[], limitMs = TIME_LIMIT_MS): Record<string, Hook> {
  const loadedAt = Date.now();
  const parents = new Map<string, string | undefined>();
  // These two kinds of note are not kept in the conversation, so they are added anew to each request.
  const startNotes = new Map<string, Note>();
  const failureNotes = new Map<string, Note>();

  async function ask(session: string, payload: object): Note {
    const place = { directory: context.directory, parentID: parents.get(session) };
    const { additionalContext, systemMessage: message } = await askHook(command, { ...payload, ...place }, limitMs);
    if (message) void quietly(() => context.client.tui.showToast({ body: { message, variant: 'info' } }));
    return additionalContext;
  }

  const announce = (type: string, sessionID: string, part?: Part): Note =>
    ask(sessionID, { type, properties: { sessionID, part } });

  /** A resumed session is never announced by OpenCode, so a session starts when it is first seen. */
  const startNote = (session: string): Note => once(startNotes, session, () => announce('session.created', session));

  /** The event and the next request may come in either order. Failures from before this run are history. */
  async function failureNote(part: Part | undefined): Note {
    if (part?.state?.status !== 'error' || (part.state.time?.end ?? loadedAt) < loadedAt) return undefined;
    return once(failureNotes, part.id, () => announce('message.part.updated', part.sessionID, part));
  }

  return neverThrowing({
    async event({ event: { type, properties } }: { event: BusEvent }) {
      const session = properties.sessionID;
      if (type === 'session.created') parents.set(session, properties.info?.parentID);
      if (type === 'session.compacted') startNotes.set(session, announce(type, session));
      if (type === 'session.idle') await announce(type, session);
      if (type === 'message.part.updated') await failureNote(properties.part);
    },
    async 'chat.message'(input: { sessionID: string }, { parts }: { parts: (Part & { messageID: string })[] }) {
      await startNote(input.sessionID);
      // Attached files can be large, and only the words matter.
      const words = parts.filter((part) => 'text' in part);
      const text = await ask(input.sessionID, { input, output: { parts: words } });
      const last = words.at(-1);
      if (text && last) parts.push({ ...last, ...{ id: `${last.id}u`, text, synthetic: true } });
    },
    async 'tool.execute.after'(input: { sessionID: string }, output: ToolOutput) {
      const text = await ask(input.sessionID, { input, output });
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
      const text = await startNotes.get(sessionID);
      // Some providers take only one system message.
      if (text) system.push([...system.splice(-1), text].join('\n\n'));
    },
  });
}

function once(notes: Map<string, Note>, key: string, fetch: () => Note): Note {
  const note = notes.get(key) ?? fetch();
  notes.set(key, note);
  return note;
}

/** To OpenCode, an exception from a hook refuses the call or replaces its result. */
function neverThrowing(hooks: Record<string, Hook>): Record<string, Hook> {
  return Object.fromEntries(
    Object.entries(hooks).map(([name, hook]): [string, Hook] => [
      name,
      (input, output) => quietly(() => hook(input, output)),
    ]),
  );
}

async function quietly(work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
  } catch {
    // The agent goes on without unloop.
  }
}
