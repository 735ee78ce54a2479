import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parse } from 'jsonc-parser';
import type { Action, ModelRequest } from './script.ts';

/** A scratch home and a git project. The tests' `sandbox()` is one. */
export interface Place {
  userHome: string;
  project: string;
}

export interface Launch {
  args: string[];
  env: Record<string, string>;
}

/** An action with the id that its call is to have. */
export type Move = Action & { id: string };

/** How to run one agent's real CLI, and how to speak as its model. */
export interface Driver {
  /** unloop's name for the agent. */
  id: string;
  /** For test titles. */
  name: string;
  /** The program in `BIN_FOLDER`, or its full path. */
  program: string;
  /** Writes what the agent needs to run offline against `url`, keeping whatever is installed already. */
  prepare(place: Place, url: string, prompt: string): Launch;
  /** False for a request on the side, such as one for the session's title. */
  isTurn(request: ModelRequest): boolean;
  /** The server-sent events of one answer. */
  stream(moves: Move[], place: Place, request: ModelRequest): string;
  /** What the model does when its script has run out, where saying a word does not end the session. */
  finish?: Action;
}

export type ToolUse = [name: string, input: object | string];

/** An action as a call of one of the agent's own tools. */
export type Translate = (action: Exclude<Action, { type: 'say' | 'tool' }>, place: Place) => ToolUse;

export const BIN_FOLDER = resolve(import.meta.dirname, '../node_modules/.bin');

export function writeText(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

/** Sets top-level keys, and keeps the others. */
export function mergeJson(file: string, settings: object): void {
  const current = existsSync(file) ? (parse(readFileSync(file, 'utf8')) as object) : {};
  writeText(file, JSON.stringify({ ...current, ...settings }, null, 2));
}

export function namedEvents(events: ({ type: string } & Record<string, unknown>)[]): string {
  return events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');
}

export function offersTools({ body }: ModelRequest): boolean {
  return Array.isArray(body.tools) && body.tools.length > 0;
}

export function toolUseOf(action: Exclude<Action, { type: 'say' }>, place: Place, translate: Translate): ToolUse {
  return action.type === 'tool' ? [action.name, action.input] : translate(action, place);
}
