import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { isJsonObject, tryParseJson } from '../../../text/index.ts';
import { responseText, textField } from '../../payload.ts';
import { HOOK_TOOL, OFFER_SESSIONS, READ_SESSION } from '../../service-names.ts';

const TIME_LIMIT_MS = 5000;
const PING_LIMIT_MS = 1000;
/** Well within the longest line that the service takes, even with every character escaped. */
const MAX_SESSION_BYTES = 7 * 1024 * 1024;

export interface Reply {
  additionalContext?: string;
  systemMessage?: string;
  refusal?: string;
}

/** A session in the shape of its export. Undefined when it cannot be had whole. */
export type ReadSession = (session: string) => Promise<object | undefined>;

export interface Service {
  /** Whatever goes wrong, the reply is empty. */
  ask(payload: Promise<object>): Promise<Reply>;
  /** Lets the service finish what it has been sent. */
  stop(): Promise<void>;
}

interface Connection {
  isOpen: boolean;
  /** The hook tool's text, or '' when it takes too long. Rejects when the process ends, or is ended for hanging. */
  send(payload: object): Promise<string>;
  close(): Promise<void>;
}

/** One `unloop serve`, started with the first event and replaced when it dies or hangs. */
export function keepService(command: readonly string[], readSession: ReadSession, limitMs = TIME_LIMIT_MS): Service {
  let connection: Connection | undefined;
  const asked = new Set<Promise<string>>();
  async function send(coming: Promise<object>): Promise<string> {
    const payload = await coming;
    if (!connection?.isOpen) connection = connect(command, readSession, limitMs);
    return connection.send(payload);
  }
  return {
    async ask(payload) {
      // A second try is safe, since a call that was recorded already is known by its id.
      const text = send(payload)
        .catch(() => send(payload))
        .catch(() => '');
      asked.add(text);
      const reply = tryParseJson(await text);
      asked.delete(text);
      return {
        additionalContext: textField(reply, 'additionalContext'),
        systemMessage: textField(reply, 'systemMessage'),
        refusal: textField(reply, 'refusal'),
      };
    },
    async stop() {
      // Until it has answered, the service may ask for a session.
      await within(limitMs, Promise.all(asked));
      await connection?.close();
    },
  };
}

function connect([program = '', ...args]: readonly string[], readSession: ReadSession, limitMs: number): Connection {
  const child = spawn(program, args, { stdio: ['pipe', 'pipe', 'ignore'], windowsHide: true });
  const waiting = new Map<unknown, (text: string | undefined) => void>();
  let lastId = 0;

  const abandon = (): void => {
    connection.isOpen = false;
    child.kill('SIGKILL');
    for (const settle of waiting.values()) settle(undefined);
  };
  const ended = new Promise<void>((resolve) => child.on('error', resolve).on('close', resolve)).then(abandon);
  child.stdin.on('error', abandon);
  createInterface({ input: child.stdout }).on('line', (line) => {
    const message = tryParseJson(line);
    if (!isJsonObject(message)) return;
    if (message.method === READ_SESSION) void giveSession(message.id, textField(message.params, 'session') ?? '');
    else waiting.get(message.id)?.(responseText(message.result));
  });
  const write = (message: object): unknown => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  write({ method: OFFER_SESSIONS });

  /** Given no text, the service runs the export itself. */
  async function giveSession(id: unknown, session: string): Promise<void> {
    const text = await readSession(session)
      .then(JSON.stringify)
      .catch(() => undefined);
    if (connection.isOpen) write({ id, result: text && Buffer.byteLength(text) <= MAX_SESSION_BYTES ? { text } : {} });
  }

  /** Undefined when the process has ended, or the time is up. */
  function request(message: object, waitMs: number): Promise<string | undefined> {
    const id = ++lastId;
    write({ id, ...message });
    const answer = new Promise<string | undefined>((settle) => waiting.set(id, settle));
    return within(waitMs, answer).finally(() => waiting.delete(id));
  }

  const connection: Connection = {
    isOpen: true,
    async send(payload) {
      const params = { name: HOOK_TOOL, arguments: { agent: 'opencode', ...payload } };
      const text = await request({ method: 'tools/call', params }, limitMs);
      if (text !== undefined) return text;
      // One that is only slow, as over an export of the session, is left to finish.
      if (connection.isOpen && (await request({ method: 'ping' }, PING_LIMIT_MS)) !== undefined) return '';
      abandon();
      throw new Error('The service gave no answer');
    },
    close() {
      connection.isOpen = false;
      child.stdin.end();
      return within(limitMs, ended);
    },
  };
  return connection;
}

function within<T>(limitMs: number, work: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => resolve(undefined), limitMs);
    void work.then(resolve).finally(() => clearTimeout(timer));
  });
}
