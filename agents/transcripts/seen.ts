import type { CallEntry } from '../transcript.ts';

/** The vendors' ids are random and longer than this. Local models and proxies often count from `call_0`. */
const MIN_UNIQUE_ID_LENGTH = 20;
const DEFAULT_CAPACITY = 1 << 19;
const FIRST_SLOTS = 256;

/** Equal for a call and its copies: a resumed or forked session starts with a copy of its past. */
export function callKey({ call, at }: CallEntry): string {
  return call.id.length >= MIN_UNIQUE_ID_LENGTH ? call.id : `${call.id}\n${at}\n${call.cwd}`;
}

/** A set that holds at least its last `capacity` keys, as hashes in two tables of which the older is dropped. */
export class Seen {
  #recent: Float64Array = new Float64Array(FIRST_SLOTS);
  #older: Float64Array = new Float64Array(1);
  #count = 0;
  readonly #capacity: number;

  constructor(capacity = DEFAULT_CAPACITY) {
    this.#capacity = capacity;
  }

  /** Notes a key, and says whether it is new. */
  add(text: string): boolean {
    const key = hash(text);
    const slot = slotOf(this.#recent, key);
    if (this.#recent[slot] === key) return false;
    const wasKnown = this.#older[slotOf(this.#older, key)] === key;
    this.#recent[slot] = key;
    if (++this.#count * 2 >= this.#recent.length) this.#makeRoom();
    return !wasKnown;
  }

  #makeRoom(): void {
    const full = this.#recent;
    if (this.#count >= this.#capacity) {
      this.#older = full;
      this.#recent = new Float64Array(full.length);
      this.#count = 0;
      return;
    }
    this.#recent = new Float64Array(full.length * 2);
    for (const key of full) if (key !== 0) this.#recent[slotOf(this.#recent, key)] = key;
  }
}

/** The slot that holds the key, or the empty one where it belongs. */
function slotOf(table: Float64Array, key: number): number {
  const mask = table.length - 1;
  let slot = key & mask;
  while (table[slot] !== 0 && table[slot] !== key) slot = (slot + 1) & mask;
  return slot;
}

/** Quick, and neither keyed nor fit to be stored or shown. */
export function shortHash(text: string): string {
  const value = hash(text);
  // Each argument gives its lowest 16 bits. Printing the number would cost more than hashing.
  return String.fromCharCode(value, value / 2 ** 16, value / 2 ** 32, value / 2 ** 48);
}

/** 52 bits, and never 0, which marks an empty slot. */
function hash(text: string): number {
  let low = 0x811c9dc5;
  let high = text.length;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    low = Math.imul(low ^ code, 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high ^ code, 0x85ebca6b);
    high ^= high >>> 13;
  }
  return (high >>> 12) * 2 ** 32 + (low >>> 0) + 1;
}
