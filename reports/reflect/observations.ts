import type { CallEntry, TranscriptEntry } from '../../agents/index.ts';
import type { Workspace } from '../../config/index.ts';
import { type Loop, type Meeting, Meetings } from '../../detector/index.ts';
import { slimmed } from '../../lessons/capture/index.ts';
import { readPrompt } from '../../lessons/corrections/index.ts';
import { clip } from '../../reviewer/index.ts';
import { oneLine } from '../../text/index.ts';
import { describeCall, describeFailure } from '../scan/excerpt.ts';
import type { ScannedCall, Thread } from '../scan/thread.ts';

const MAX_KEPT = 10;
const MAX_STEPS = 25;
const MAX_FIX_CALLS = 4;
const MAX_INSTRUCTIONS = 1000;
const MAX_PROMPT_LENGTH = 300;

export interface Blocker {
  call: string;
  error: string;
  failures: number;
  /** What was done about it; empty while it stands. */
  fix: string[];
  proof?: string;
}

/** What a session shows, redacted and bounded however long it was. */
export class Observations {
  calls = 0;
  edits = 0;
  failures = 0;
  compactions = 0;
  /** The first, and the latest few. */
  readonly requests: string[] = [];
  readonly corrections: string[] = [];
  /** The latest calls that did something and worked. */
  readonly steps: string[] = [];
  /** The costliest first. A detour took no step but another way of running the command. */
  #solved: { cause: string; isDetour: boolean; blocker: Blocker }[] = [];
  #meetings?: Meetings<CallEntry>;
  readonly #stuck = new Map<string, Blocker>();
  readonly #instructions = new Set<string>();
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  get detours(): Blocker[] {
    return this.#solved.flatMap(({ isDetour, blocker }) => (isDetour ? blocker : []));
  }

  get blockers(): Blocker[] {
    return [...this.#solved.flatMap(({ isDetour, blocker }) => (isDetour ? [] : blocker)), ...this.#stuck.values()];
  }

  addOther(entry: Exclude<TranscriptEntry, CallEntry>): void {
    if (entry.type === 'compaction') return void this.compactions++;
    const { typed, isCorrection, instructions } = readPrompt(this.#workspace, entry.text);
    const isRepeat = instructions.some((one) => this.#instructions.has(one));
    for (const one of instructions) if (this.#instructions.size < MAX_INSTRUCTIONS) this.#instructions.add(one);
    const text = oneLine(clip(typed || entry.text, MAX_PROMPT_LENGTH), MAX_PROMPT_LENGTH);
    keepLatest(isCorrection || isRepeat ? this.corrections : this.requests, text, MAX_KEPT, 1);
  }

  addCall(thread: Thread, entry: CallEntry): void {
    const slim = slimmed(entry);
    const { step, loop } = thread.add(entry) ?? {};
    if (!step) return;
    const { outcome, effect, action, kind } = step.attempt;
    this.calls++;
    if (outcome === 'failed') this.failures++;
    if (outcome === 'ok') this.#stuck.delete(action);
    if (outcome === 'ok' && kind === 'edit') this.edits++;
    if (outcome === 'ok' && effect !== 'look') keepLatest(this.steps, describeCall(step.entry.call), MAX_STEPS, 0);
    if (loop && outcome === 'failed') this.#addLoop(step, loop);
    this.#meetings ??= new Meetings(thread.site.project.root);
    for (const meeting of this.#meetings.add(slim)) this.#addMeeting(meeting);
  }

  #addLoop({ attempt, entry }: ScannedCall, loop: Loop): void {
    if (this.#stuck.size >= MAX_KEPT && !this.#stuck.has(attempt.action)) return;
    const failures = loop.attempts.filter(({ outcome }) => outcome === 'failed').length;
    this.#stuck.set(attempt.action, {
      call: describeCall(entry.call),
      error: describeFailure(entry),
      failures,
      fix: [],
    });
  }

  #addMeeting({ causes: [{ id: cause }], failures, recovery }: Meeting<CallEntry>): void {
    const [first] = failures;
    if (!first || !recovery?.isSure || this.#solved.some((one) => one.cause === cause)) return;
    const { remedy, fix, proof, hasPassed } = recovery;
    const failed = failures.map(({ call }) => describeCall(call));
    for (const [action, { call }] of this.#stuck) if (failed.includes(call)) this.#stuck.delete(action);
    const blocker = {
      call: describeCall(first.call),
      error: describeFailure(first),
      failures: failures.length,
      fix: fix.slice(-MAX_FIX_CALLS).map(({ call }) => describeCall(call)),
      proof: hasPassed ? describeCall(proof.call) : undefined,
    };
    const isDetour = !remedy.changes.some(({ kind }) => kind === 'step' || kind === 'edit');
    this.#solved = [...this.#solved, { cause, isDetour, blocker }]
      .sort((a, b) => b.blocker.failures - a.blocker.failures)
      .slice(0, MAX_KEPT);
  }
}

/** Each text once, in the order of its last use. The first `pinned` never make way. */
function keepLatest(texts: string[], text: string, limit: number, pinned: number): void {
  const earlier = texts.indexOf(text);
  if (earlier >= 0) texts.splice(earlier, 1);
  texts.push(text);
  if (texts.length > limit) texts.splice(pinned, 1);
}
