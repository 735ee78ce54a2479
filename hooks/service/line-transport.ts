import type { Readable, Writable } from 'node:stream';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import {
  ErrorCode,
  type JSONRPCMessage,
  JSONRPCMessageSchema,
  type RequestId,
  type Result,
} from '@modelcontextprotocol/sdk/types.js';
import { isJsonObject, tryParseJson } from '../../text/index.ts';
import { MAX_PAYLOAD_BYTES, PayloadTooLargeError } from '../payload.ts';

const NEWLINE = 0x0a;
/** Clients put a request's id first or last, so the two ends of an oversized line are enough to answer it. */
const END_BYTES = 256;
const ID_FIRST = /^\{(?:"(?:jsonrpc|method)":"[^"]*",)*"id":(\d+|"[^"\\]*")/;
const ID_LAST = /"id":(\d+|"[^"\\]*")(?:,"jsonrpc":"2.0")?\}\s*$/;

/** Sees each message before the SDK does. True when it has taken the message, and will answer it. */
export type Shortcut = (message: unknown, answer: (id: RequestId, result: Result) => void) => boolean;

/**
 * MCP over stdio. The SDK's own transport closes on an oversized message and leaves a malformed request
 * unanswered; Codex would then wait for its timeout, or go without hooks for the rest of the session.
 */
export class LineTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onerror?: (error: Error) => void;
  onclose?: () => void;
  #parts: Buffer[] = [];
  #size = 0;

  constructor(
    private readonly input: Readable,
    private readonly output: Writable,
    private readonly shortcut: Shortcut,
  ) {}

  async start(): Promise<void> {
    this.input.on('data', (chunk: Buffer) => this.#receive(chunk));
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.output.write(`${JSON.stringify(message)}\n`);
  }

  async close(): Promise<void> {
    this.input.destroy();
    this.onclose?.();
  }

  #receive(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      this.#keep(chunk.subarray(start, end));
      this.#endLine();
      start = end + 1;
    }
    if (start < chunk.length) this.#keep(chunk.subarray(start));
  }

  #keep(part: Buffer): void {
    this.#size += part.length;
    this.#parts.push(part);
    if (this.#size <= MAX_PAYLOAD_BYTES) return;
    const line = Buffer.concat(this.#parts);
    this.#parts = [Buffer.concat([line.subarray(0, END_BYTES), line.subarray(-END_BYTES)])];
  }

  #endLine(): void {
    const line = Buffer.concat(this.#parts).toString('utf8');
    const isOversized = this.#size > MAX_PAYLOAD_BYTES;
    this.#parts = [];
    this.#size = 0;
    if (isOversized) this.#skip(line);
    else if (line.trim() !== '') this.#deliver(tryParseJson(line));
  }

  /** An empty result, because an agent shows its user an error for each hook that fails. */
  #skip(ends: string): void {
    this.onerror?.(new PayloadTooLargeError());
    const id = tryParseJson((ID_FIRST.exec(ends) ?? ID_LAST.exec(ends))?.[1] ?? '');
    if (isRequestId(id)) this.#answer(id, { content: [] });
  }

  readonly #answer = (id: RequestId, result: Result): void => void this.send({ jsonrpc: '2.0', id, result });

  #deliver(value: unknown): void {
    try {
      if (!this.shortcut(value, this.#answer)) this.onmessage?.(JSONRPCMessageSchema.parse(value));
    } catch (error) {
      this.onerror?.(error instanceof Error ? error : new Error());
      const id = isJsonObject(value) ? value.id : undefined;
      const refusal = { code: ErrorCode.InvalidRequest, message: 'Not a valid JSON-RPC request' };
      if (isRequestId(id)) void this.send({ jsonrpc: '2.0', id, error: refusal });
    }
  }
}

function isRequestId(id: unknown): id is RequestId {
  return typeof id === 'string' || typeof id === 'number';
}
