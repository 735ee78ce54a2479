import { fstatSync, readFileSync } from 'node:fs';
import { decodeText, tryParseJson } from '../text/index.ts';

/** A larger payload is skipped on every transport. */
export const MAX_PAYLOAD_BYTES = 16 * 1024 * 1024;
/** Only an unfinished payload is waited for. An agent that starts many hooks at once can take a second to feed them. */
const PATIENCE_MS = 2000;
/** A pipe hands over full buffers until the last, so only a shorter chunk is worth trying to parse. */
const PIPE_BUFFER_BYTES = 64 * 1024;
const MAX_EARLY_PARSES = 4;
const STDIN = 0;

export class PayloadTooLargeError extends Error {
  override name = 'PayloadTooLargeError';
}

/** The JSON value on stdin, without waiting for a stdin that never closes. Undefined when there is none. */
export async function readPayload(): Promise<unknown> {
  const stats = fstatSync(STDIN);
  if (stats.isFile() && stats.size <= MAX_PAYLOAD_BYTES) return parse([readFileSync(STDIN)]);
  return readStream();
}

function readStream(): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    let earlyParses = 0;
    const finish = (): void => (size > MAX_PAYLOAD_BYTES ? reject(new PayloadTooLargeError()) : resolve(parse(chunks)));
    // The extra turn lets input be read that arrived while a busy machine kept this process waiting.
    setTimeout(() => setImmediate(finish), PATIENCE_MS);
    process.stdin.on('end', finish).on('error', reject);
    process.stdin.on('data', (chunk: Buffer) => {
      size += chunk.length;
      // The rest is still read, or the agent's write would fail and it would report a broken hook.
      if (size > MAX_PAYLOAD_BYTES) return;
      chunks.push(chunk);
      const whole = chunk.length < PIPE_BUFFER_BYTES && earlyParses++ < MAX_EARLY_PARSES ? parse(chunks) : undefined;
      if (whole !== undefined) resolve(whole);
    });
  });
}

function parse(chunks: Buffer[]): unknown {
  return tryParseJson(decodeText(Buffer.concat(chunks)));
}
