import { keepService, type ReadSession, type Reply } from './service.ts';

/** What the installed plugin file passes in. */
export interface Options {
  /** Starts `unloop serve`. */
  command: string[];
  /** Whether the model gets the lesson tools. */
  offersTools: boolean;
  limitMs?: number;
}

/** What the two versions of OpenCode do in different ways. */
interface OpenCode {
  directory: string;
  parentOf(session: string): Promise<string | undefined> | string | undefined;
  readSession: ReadSession;
  tellUser?(message: string): Promise<unknown>;
}

export interface ToolCall {
  sessionID: string;
  callID: string;
  tool: string;
  args: unknown;
}

export type Note = Promise<string | undefined>;

/** The events of OpenCode's sessions. Their payloads have the shapes of version 1, whichever version is running. */
export interface Sessions {
  /** A resumed session is never announced by OpenCode, so a session starts when it is first seen. */
  start(session: string): Note;
  compacted(session: string): void;
  /** It is not kept in the conversation, so it is added anew to each request. */
  startNote(session: string): Note | undefined;
  prompt(session: string, parts: object[]): Note;
  /** Throws a `Refusal` when the call is not to run. */
  before(call: ToolCall): Promise<void>;
  after(call: ToolCall, output: object): Note;
  /** For a tool that threw. */
  failed(session: string, part: object): Note;
  idle(session: string): Note;
  stop(): Promise<void>;
}

export function watchSessions(openCode: OpenCode, { command, limitMs }: Options): Sessions {
  const service = keepService(command, openCode.readSession, limitMs);
  const startNotes = new Map<string, Note>();

  async function withPlace(session: string, payload: object): Promise<object> {
    return { ...payload, directory: openCode.directory, parentID: await openCode.parentOf(session) };
  }

  async function ask(session: string, payload: object): Promise<Reply> {
    // Asked at once, so that a plugin which is stopped right after an event still waits for it.
    const reply = await service.ask(withPlace(session, payload));
    const { systemMessage } = reply;
    if (systemMessage) void quietly(async () => openCode.tellUser?.(systemMessage));
    return reply;
  }
  const noteFor = async (session: string, payload: object): Note => (await ask(session, payload)).additionalContext;
  const announce = (type: string, sessionID: string, part?: object): Note =>
    noteFor(sessionID, { type, properties: { sessionID, part } });

  return {
    start: (session) => once(startNotes, session, () => announce('session.created', session)),
    compacted: (session) => void startNotes.set(session, announce('session.compacted', session)),
    startNote: (session) => startNotes.get(session),
    prompt: (sessionID, parts) => noteFor(sessionID, { input: { sessionID }, output: { parts } }),
    async before({ args, ...input }) {
      const { refusal } = await ask(input.sessionID, { input, output: { args } });
      if (refusal) throw new Refusal(refusal);
    },
    after: (input, output) => noteFor(input.sessionID, { input, output }),
    failed: (session, part) => announce('message.part.updated', session, part),
    idle: (session) => announce('session.idle', session),
    stop: service.stop,
  };
}

export function once<T>(known: Map<string, T>, key: string, fetch: () => T): T {
  const value = known.get(key) ?? fetch();
  known.set(key, value);
  return value;
}

/** OpenCode gives the model its message as the call's result. */
class Refusal extends Error {}

/** To OpenCode, an exception from a hook refuses the call or replaces its result. Only a `Refusal` is meant to. */
export async function quietly(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (error instanceof Refusal) throw error;
  }
}
