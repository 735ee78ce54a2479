import { fstatSync, readFileSync } from 'node:fs';
import { tryParseJson } from '../../config/json.ts';
import { decodeText } from '../../config/text-file.ts';
import { MAX_PAYLOAD_BYTES, PayloadTooLargeError } from '../limits.ts';

/** An agent writes its payload at once. Waiting longer for more would only hold up the tool call. */
const IDLE_MS = 500;
const TOTAL_MS = 2000;
const STDIN = 0;

/** The JSON value on stdin, without waiting for a stdin that never closes. Undefined when there is none. */
export function readPayload(): Promise<unknown> {
  const stats = fstatSync(STDIN);
  if (stats.isFile() && stats.size <= MAX_PAYLOAD_BYTES) return Promise.resolve(parse([readFileSync(STDIN)]));
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    const deadline = Date.now() + TOTAL_MS;
    let size = 0;
    const finish = (): void => resolve(parse(chunks));
    // The extra turn lets input be read that arrived while a busy machine kept this process waiting.
    const idle = setTimeout(() => {
      const sizeBefore = size;
      setImmediate(() => size === sizeBefore && finish());
    }, IDLE_MS);
    process.stdin.on('end', finish).on('error', reject);
    process.stdin.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > MAX_PAYLOAD_BYTES) return reject(new PayloadTooLargeError());
      chunks.push(chunk);
      const whole = chunks.length === 1 ? parse(chunks) : undefined;
      if (whole !== undefined) resolve(whole);
      else if (Date.now() > deadline && chunk.length < 1024) finish();
      else idle.refresh();
    });
  });
}

function parse(chunks: Buffer[]): unknown {
  return tryParseJson(decodeText(Buffer.concat(chunks)));
}
