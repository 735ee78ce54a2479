import type { CallEntry } from '../../agents/index.ts';
import { type Digester, MINUTE } from '../../config/index.ts';
import {
  type Attempt,
  advance,
  type Call,
  type DetectorEvent,
  emptyWindow,
  type History,
  type Loop,
  type Observed,
  signCall,
} from '../../detector/index.ts';
import { clipped, textLength } from './clip.ts';
import type { ProjectSite } from './sites.ts';

/** A longer wait before a call is the user's absence, not the agent's work. */
const MAX_PAUSE_MS = 5 * MINUTE;
/** The text kept of one thread's calls. Beyond it the oldest calls lose theirs. */
const MAX_CHARACTERS = 1024 * 1024;

export interface ScannedCall {
  /** Its place in the thread. */
  number: number;
  entry: CallEntry;
  attempt: Attempt;
  /** Since the previous call or prompt: the model's time and the tool's. */
  milliseconds: number;
}

/** One session or subagent: the detector's window, and the calls behind its attempts. */
export class Thread {
  #history: History = { window: emptyWindow() };
  readonly #steps: ScannedCall[] = [];
  #characters = 0;
  #lastAt = 0;
  readonly #digest: Digester;
  /** Where the latest call ran. */
  site: ProjectSite;

  constructor(site: ProjectSite, digest: Digester) {
    this.site = site;
    this.#digest = digest;
  }

  get attempts(): readonly Attempt[] {
    return this.#history.window.attempts;
  }

  notePrompt({ at, text }: { at: number; text: string }): void {
    this.#enter({ type: 'message', text });
    this.#lastAt = at;
  }

  /** Enters a call as a hook would. Undefined when it is ignored. */
  add(whole: CallEntry): { step: ScannedCall; loop?: Loop } | undefined {
    const entry = clipped(whole);
    const { call, result, at } = entry;
    const signature = signCall(call, this.#digest);
    const observed = this.#enter({ type: 'call', signature, call, result, at, isIgnored: this.site.isIgnored(call) });
    if (!observed) return undefined;
    const { attempt, loop } = observed;
    const step = {
      number: (this.#steps.at(-1)?.number ?? 0) + 1,
      entry,
      attempt,
      milliseconds: this.#timeTaken(entry),
    };
    this.#keep(step);
    return { step, loop };
  }

  stepsOf(attempts: readonly Attempt[]): ScannedCall[] {
    return attempts.flatMap(({ id }) => this.#steps.findLast((step) => step.attempt.id === id) ?? []);
  }

  stepsAfter(number: number): ScannedCall[] {
    return this.#steps.filter((step) => step.number > number);
  }

  #enter(event: DetectorEvent): Observed | undefined {
    const { history, observed } = advance(this.#history, event, this.site.config, this.#digest);
    this.#history = history;
    return observed;
  }

  #timeTaken({ startedAt, at }: CallEntry): number {
    const previous = this.#lastAt || startedAt;
    this.#lastAt = at;
    const running = Math.min(at - Math.max(startedAt, previous), this.site.config.window.maxAgeMinutes * MINUTE);
    return Math.max(0, Math.min(startedAt - previous, MAX_PAUSE_MS)) + Math.max(0, running);
  }

  #keep(step: ScannedCall): void {
    const steps = this.#steps;
    // Nothing reads these again, and they can be of any size.
    if ('input' in step.entry.call) step.entry.call.input = undefined;
    if (step.attempt.outcome !== 'failed') step.entry.result.output = '';
    steps.push(step);
    this.#characters += textLength(step.entry);
    if (steps.length > this.site.config.window.maxCalls) this.#characters -= textLength((steps.shift() ?? step).entry);
    if (this.#characters <= MAX_CHARACTERS) return;
    for (const old of steps.slice(0, -1)) {
      this.#characters -= textLength(old.entry);
      old.entry = { ...old.entry, call: nameOnly(old.entry.call), result: { ...old.entry.result, output: '' } };
      if (this.#characters <= MAX_CHARACTERS) return;
    }
  }
}

function nameOnly({ id, tool, cwd }: Call): Call {
  return { id, tool, cwd, kind: 'other', input: undefined };
}
