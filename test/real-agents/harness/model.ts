import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import type { Driver, Move, Place } from './driver.ts';
import { type Answer, type ModelRequest, type Step, say } from './script.ts';

/** Answers a request ahead of the script, such as a reviewer's. Undefined leaves it to the script. */
export type Intercept = (request: ModelRequest) => Answer | undefined | Promise<Answer | undefined>;

export interface Model {
  url: string;
  /** The main conversation: `requests[n]` is what the model reads after `n` steps. */
  requests: ModelRequest[];
  /** Each subagent's requests, by its task. */
  subagents: Record<string, ModelRequest[]>;
  /** Intercepted requests, and those outside any conversation. */
  asides: ModelRequest[];
  /** Steps that the agent never asked for. */
  stepsLeft(): number;
  close(): Promise<void>;
}

interface Conversation {
  steps: Step[];
  requests: ModelRequest[];
}

/** A model on a loopback port that follows a script and records what it is sent. */
export async function startModel(driver: Driver, place: Place, steps: Step[], intercept?: Intercept): Promise<Model> {
  const main: Conversation = { steps: [...steps], requests: [] };
  const children: (Conversation & { task: string; callId: string })[] = [];
  const subagents: Model['subagents'] = {};
  const asides: ModelRequest[] = [];

  async function answer(request: ModelRequest): Promise<Answer> {
    const intercepted = await intercept?.(request);
    if (intercepted || !driver.isTurn(request)) {
      asides.push(request);
      return intercepted ?? say('ok');
    }
    // Parent and child have both seen the task, but only the parent has the call that gave it.
    const child = children.find(({ task, callId }) => request.text.includes(task) && !request.raw.includes(callId));
    const conversation = child ?? main;
    conversation.requests.push(request);
    const step = conversation.steps.shift() ?? driver.finish ?? say('done');
    return typeof step === 'function' ? step(request) : step;
  }

  function movesOf(actions: Answer): Move[] {
    const moves = [actions].flat().map((action) => ({ ...action, id: `call_${randomUUID().replaceAll('-', '')}` }));
    for (const move of moves.filter((one) => one.type === 'subagent')) {
      const requests: ModelRequest[] = [];
      subagents[move.task] = requests;
      children.push({ task: move.task, callId: move.id, steps: [...move.steps], requests });
    }
    return moves;
  }

  const server = createServer(async (incoming, response) => {
    const at = performance.now();
    const raw = await readText(incoming).catch(() => '');
    if (incoming.method !== 'POST' || raw === '') return void response.writeHead(404).end();
    const request = toRequest(at, incoming.url ?? '', raw);
    const events = driver.stream(movesOf(await answer(request)), place, request);
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(events);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests: main.requests,
    subagents,
    asides,
    stepsLeft: () => [main, ...children].flatMap((conversation) => conversation.steps).length,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

/** Parsed only when asked for, so that a benchmark times the agent and not this server. */
function toRequest(at: number, path: string, raw: string): ModelRequest {
  let body: ModelRequest['body'] | undefined;
  return {
    at,
    path,
    raw,
    get body() {
      body ??= JSON.parse(raw) as ModelRequest['body'];
      return body;
    },
    get text() {
      return stringsIn(this.body).join('\n\n');
    },
  };
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}
