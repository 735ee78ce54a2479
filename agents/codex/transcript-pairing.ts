import type { Call } from '../../detector/index.ts';
import { isJsonObject, type JsonObject } from '../../text/index.ts';
import { textField } from '../payload.ts';
import { type CallEntry, callEntry, type Origin } from '../transcript.ts';
import { OpenCalls } from '../transcripts/open-calls.ts';
import { itemResult, itemSchema } from './calls.ts';
import { recordedCall, requestedCall, requestIn } from './transcript-calls.ts';
import { type Output, outputResult, readOutput, shownBlocks } from './transcript-outputs.ts';
import { type Script, unrecordedCalls } from './transcript-script.ts';

const REQUESTS = new Set<unknown>(['function_call', 'custom_tool_call', 'local_shell_call']);
const ANSWERS = new Set<unknown>(['function_call_output', 'custom_tool_call_output']);
/** Of a polled command's output the end is kept, where its verdict is. */
const MAX_POLLED_OUTPUT = 256 * 1024;

interface Begun {
  call: Call;
  startedAt: number;
  /** What a command that is still running has printed. */
  printed?: string;
}

type Request = Begun | { script: Script; startedAt: number } | { polled: string };

/** Joins a rollout's requests with their ends. A call's record is preferred to the text that the model was shown. */
export class RolloutCalls {
  /** Whether calls get `item_completed` records. A legacy thread has none. */
  hasRecords = false;
  readonly #requests = new OpenCalls<Request>();
  /** By process id. */
  readonly #running = new OpenCalls<Begun>();
  #script: Script | undefined;

  get unfinished(): number {
    return this.#requests.unfinished + this.#running.unfinished;
  }

  /** Undefined for a call's record in a form that is not known. */
  readRecord(item: JsonObject, origin: Origin): CallEntry[] | undefined {
    const recorded = typeof item.id === 'string' && recordedCall(item.id, item, origin.cwd);
    if (!recorded) return [];
    const outcome = itemSchema.safeParse(item).data;
    if (!outcome) return undefined;
    this.hasRecords = true;
    const request = this.#requests.take(recorded.id) ?? this.#running.take(textField(item, 'process_id') ?? '');
    const begun = request && 'call' in request && request.call.id === recorded.id ? request : undefined;
    if (recorded.kind === 'edit' && this.#script) this.#script.recordedPatches++;
    // Only the request has a patch as the hook saw it.
    const call = begun?.call.kind === 'edit' ? begun.call : recorded;
    return [callEntry(origin, begun?.startedAt ?? origin.at - durationOf(item), { call, result: itemResult(outcome) })];
  }

  readMessage(payload: JsonObject, origin: Origin, size: number): CallEntry[] {
    const id = textField(payload, 'call_id');
    if (id === undefined) return [];
    if (REQUESTS.has(payload.type)) this.#requests.add(id, this.#requestOf(id, payload, origin), size);
    const request = ANSWERS.has(payload.type) && this.#requests.take(id);
    if (!request) return [];
    const shown = shownBlocks(payload.output);
    if ('script' in request) {
      const calls = unrecordedCalls(request.script, shown, this.hasRecords);
      return calls.map((finished) => callEntry(origin, request.startedAt, finished));
    }
    const begun = 'polled' in request ? this.#running.take(request.polled) : request;
    return begun ? this.#advance(begun, readOutput(shown.join('\n')), origin) : [];
  }

  #requestOf(id: string, payload: JsonObject, { cwd, at: startedAt }: Origin): Request {
    const { tool, input } = requestIn(payload);
    if (tool === 'write_stdin') {
      return { polled: isJsonObject(input) && typeof input.session_id === 'number' ? String(input.session_id) : '' };
    }
    if (tool !== 'exec' || typeof input !== 'string') return { call: requestedCall(id, tool, input, cwd), startedAt };
    this.#script = { id, source: input, cwd, recordedPatches: 0 };
    return { script: this.#script, startedAt };
  }

  #advance(begun: Begun, output: Output, origin: Origin): CallEntry[] {
    const { call, startedAt, printed = '' } = begun;
    const text = printed + output.text;
    if (!output.process)
      return [callEntry(origin, startedAt, { call, result: outputResult(call, { ...output, text }) })];
    const size = text.length + (call.kind === 'shell' ? call.command.length : 0);
    this.#running.add(output.process, { ...begun, printed: text.slice(-MAX_POLLED_OUTPUT) }, size);
    return [];
  }
}

function durationOf({ duration }: JsonObject): number {
  return isJsonObject(duration) && typeof duration.secs === 'number' && duration.secs > 0 ? duration.secs * 1000 : 0;
}
