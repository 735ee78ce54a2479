import { createHmac, randomBytes } from 'node:crypto';
import { join } from 'node:path';
import * as z from 'zod/mini';
import type { Digest, Digester } from '../config/index.ts';
import { openDocument } from './document.ts';
import type { Format } from './versioned-file.ts';

const KEY_BYTES = 32;
/** 72 bits: no collisions among a user's attempts, and a small window on disk. */
const DIGEST_LENGTH = 12;

const isSecret = (value: unknown): boolean => typeof value === 'string' && /^[0-9a-f]{64}$/.test(value);
const schema = z.object({ secret: z.optional(z.custom<string>(isSecret)) });
const format: Format<z.infer<typeof schema>> = { version: 1, schema, empty: () => ({}), durable: true };

/** Digests under this install's secret, which is made on first use. */
export function openDigester(home: string): Digester {
  const key = openDocument(format, join(home, 'key.json'));
  const secret = key.read().secret ?? key.update((data) => (data.secret ??= randomBytes(KEY_BYTES).toString('hex')));
  return digesterFor(Buffer.from(secret, 'hex'));
}

/** For work that stores nothing, such as a scan. */
export function throwawayDigester(): Digester {
  return digesterFor(randomBytes(KEY_BYTES));
}

function digesterFor(secret: Buffer): Digester {
  return (text) => createHmac('sha256', secret).update(text).digest('base64url').slice(0, DIGEST_LENGTH) as Digest;
}
