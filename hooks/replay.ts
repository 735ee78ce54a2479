import { cpSync, createReadStream, existsSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Agent, Answer, HookEvent } from '../agents/index.ts';
import {
  type Config,
  defaultConfig,
  type Host,
  promotionSettings,
  reviewerSettings,
  UserError,
  unloopHome,
} from '../config/index.ts';
import { isJsonObject, type JsonObject, tryParseJson } from '../text/index.ts';
import { handleHook } from './pipeline.ts';

/** What shapes a reply: settings, lessons, trust and mutes. Sessions start afresh. */
const COPIED = ['config.json', 'config.added.json', 'key.json', 'checkouts', 'lessons', 'projects'];

export interface Replayed {
  line: number;
  reply?: JsonObject;
  answer?: Answer;
  isCall?: boolean;
  problem?: string;
}

export async function* replay(file: string, agent: Agent, realHost: Host): AsyncGenerator<Replayed> {
  if (file !== '-' && statSync(file, { throwIfNoEntry: false })?.isDirectory() !== false) {
    throw new UserError(
      `${file} is not a file of hook payloads: ${existsSync(file) ? 'it is a folder' : 'it does not exist'}`,
    );
  }
  const home = mkdtempSync(join(tmpdir(), 'unloop-replay-'));
  const discard = (): void => rmSync(home, { recursive: true, force: true });
  process.once('exit', discard);
  try {
    for (const name of COPIED) {
      const original = join(unloopHome(realHost), name);
      if (existsSync(original)) cpSync(original, join(home, name), { recursive: true, dereference: true });
    }
    const host = { ...realHost, env: { ...realHost.env, UNLOOP_HOME: home, UNLOOP_DISABLE: '' } };
    let line = 0;
    let now: number | undefined;
    const input = file === '-' ? process.stdin : createReadStream(file);
    for await (const text of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) {
      const replayed: Replayed = { line: ++line };
      const payload = tryParseJson(text.trim());
      if (isJsonObject(payload)) {
        now =
          (typeof payload.timestamp === 'number' ? payload.timestamp : Date.parse(String(payload.timestamp))) || now;
        const onAnswer = (answer: Answer): void => {
          replayed.answer = answer;
        };
        const onEvent = ({ type }: HookEvent): void => {
          replayed.isCall = type === 'before' || type === 'after';
        };
        replayed.reply = await handleHook({
          agent,
          payload,
          host,
          now,
          adjustConfig: withoutOutsideEffects,
          onEvent,
          onAnswer,
        });
      } else if (text.trim() !== '') {
        replayed.problem = 'is not a JSON object';
      }
      yield replayed;
    }
  } finally {
    process.off('exit', discard);
    discard();
  }
}

/** By default no model is started and nothing outside unloop's home is written, so a replay takes those defaults. */
function withoutOutsideEffects(config: Config): Config {
  const keys = Object.keys({ ...reviewerSettings, ...promotionSettings });
  return { ...config, ...Object.fromEntries(Object.entries(defaultConfig).filter(([key]) => keys.includes(key))) };
}
