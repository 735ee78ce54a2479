// Takes the place of `node:crypto` in the hook's bundle. That module takes 7 ms to load, and most events only hash.
import type * as Crypto from 'node:crypto';
import { type NativeHash, nodeBinding } from '../../store/node-binding.ts';

interface Hash {
  update(text: string): Hash;
  digest(encoding: Crypto.BinaryToTextEncoding): string;
}

const native = nodeBinding('crypto');
const full = (): typeof Crypto => require('node:crypto');
const NOT_CACHED = -1;

export function createHash(algorithm: 'sha256'): Hash {
  return native ? wrap(new native.Hash(algorithm, undefined, NOT_CACHED, {})) : full().createHash(algorithm);
}

export function createHmac(algorithm: 'sha256', key: Buffer): Hash {
  if (!native) return full().createHmac(algorithm, key);
  const hmac = new native.Hmac();
  hmac.init(algorithm, key);
  return wrap(hmac);
}

export function randomBytes(size: number): Buffer {
  return full().randomBytes(size);
}

export function randomUUID(): string {
  return full().randomUUID();
}

function wrap(handle: NativeHash): Hash {
  const hash: Hash = {
    update(text) {
      if (!handle.update(Buffer.from(text))) throw new Error('hashing failed');
      return hash;
    },
    digest: (encoding) => handle.digest(encoding),
  };
  return hash;
}
