import * as z from 'zod/mini';
import { type Digester, digestSchema } from '../config/index.ts';
import { type Call, ERROR_WORDS, type FinishedCall, readFailure } from '../detector/index.ts';
import { headAndTail, safeText } from '../text/index.ts';

const MAX_TOOL_CHARACTERS = 80;
const MAX_INPUT_CHARACTERS = 400;
const MAX_OUTPUT_CHARACTERS = 1000;
/** Redaction comes before the cut, which could halve a secret. This first cut only spares it megabytes. */
const MAX_REDACTED_CHARACTERS = 128 * 1024;
const GAP = '\n[…]\n';

export const excerptSchema = z.object({
  id: digestSchema,
  tool: z.string(),
  command: z.optional(z.string()),
  /** For a tool other than the shell. */
  input: z.optional(z.string()),
  /** Only of a failure. What a call that worked has read or printed is never sent. */
  error: z.optional(z.string()),
});

/** A call as a reviewer sees it: redacted and short. */
export type Excerpt = z.infer<typeof excerptSchema>;

export function excerptOf({ call, result }: FinishedCall, digest: Digester): Excerpt {
  return {
    id: digest(call.id),
    tool: clip(call.tool, MAX_TOOL_CHARACTERS),
    [call.kind === 'shell' ? 'command' : 'input']: clip(inputOf(call), MAX_INPUT_CHARACTERS),
    error: readFailure(call, result) && errorOf(call, result.output),
  };
}

/** The failed call again, as far as its excerpt tells it. */
export function callOf({ id, tool, command, input, error = '' }: Excerpt): FinishedCall {
  const details = command === undefined ? ({ kind: 'other', input } as const) : ({ kind: 'shell', command } as const);
  return { call: { id, tool, cwd: '.', ...details }, result: { status: 'failed', output: error } };
}

export function clip(text: string, maxLength: number): string {
  return headAndTail(redacted(text), maxLength, GAP);
}

function redacted(text: string): string {
  return safeText(headAndTail(text, MAX_REDACTED_CHARACTERS)).trim();
}

/** Of a long output, the lines that say what went wrong. */
function errorOf(call: Call, rawOutput: string): string {
  const output = redacted(rawOutput);
  if (output.length <= MAX_OUTPUT_CHARACTERS) return output;
  const lines = readFailure(call, { status: 'failed', output })?.lines ?? [];
  const telling = lines.join('\n');
  const complaints = telling.length > MAX_OUTPUT_CHARACTERS ? lines.filter((line) => ERROR_WORDS.test(line)) : [];
  return headAndTail(complaints.join('\n') || telling || output, MAX_OUTPUT_CHARACTERS, GAP);
}

/** Of an edit only the paths: a fragment of a file has lost the context that would show it to be a secret. */
function inputOf(call: Call): string {
  if (call.kind === 'shell') return call.command;
  if (call.kind === 'edit') return call.edits.map(({ path }) => path).join(', ');
  return JSON.stringify(call.input) ?? '';
}
