import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { isJsonObject, tryParseJson } from '../../../text/index.ts';
import { responseText, textField } from '../../payload.ts';
import { HOOK_TOOL } from '../../service-names.ts';

const TIME_LIMIT_MS = 5000;

export interface Reply {
  additionalContext?: string;
  systemMessage?: string;
  refusal?: string;
}

export interface Service {
  /** Whatever goes wrong, the reply is empty. */
  ask(payload: object): Promise<Reply>;
  /** Lets the service finish what it has been sent. */
  stop(): Promise<void>;
}

interface Connection {
  isOpen: boolean;
  /** The hook tool's text. Rejects when the process ends, or is ended for not answering. */
  send(payload: object): Promise<string>;
  close(): Promise<void>;
}

/** One `unloop serve`, started with the first event and replaced when it dies or hangs. */
export function keepService(command: readonly string[], limitMs = TIME_LIMIT_MS): Service {
  let connection: Connection | undefined;
  async function send(payload: object): Promise<string> {
    if (!connection?.isOpen) connection = connect(command, limitMs);
    return connection.send(payload);
  }
  return {
    async ask(payload) {
      // A second try is safe, since a call that was recorded already is known by its id.
      const text = await send(payload)
        .catch(() => send(payload))
        .catch(() => '');
      const reply = tryParseJson(text);
      return {
        additionalContext: textField(reply, 'additionalContext'),
        systemMessage: textField(reply, 'systemMessage'),
        refusal: textField(reply, 'refusal'),
      };
    },
    stop: async () => connection?.close(),
  };
}

function connect([program = '', ...args]: readonly string[], limitMs: number): Connection {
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
    if (isJsonObject(message)) waiting.get(message.id)?.(responseText(message.result));
  });

  async function withinLimit<T>(work: Promise<T>): Promise<T> {
    const limit = setTimeout(abandon, limitMs);
    return work.finally(() => clearTimeout(limit));
  }

  const connection: Connection = {
    isOpen: true,
    async send(payload) {
      const id = ++lastId;
      const params = { name: HOOK_TOOL, arguments: { agent: 'opencode', ...payload } };
      child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/call', params })}\n`);
      const text = await withinLimit(new Promise<string | undefined>((settle) => waiting.set(id, settle)));
      waiting.delete(id);
      if (text === undefined) throw new Error('The service gave no answer');
      return text;
    },
    close() {
      connection.isOpen = false;
      child.stdin.end();
      return withinLimit(ended);
    },
  };
  return connection;
}
