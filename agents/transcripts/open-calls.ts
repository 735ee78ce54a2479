const MAX_CALLS = 512;
const MAX_CHARACTERS = 24 * 1024 * 1024;

/** Calls that wait for their result. The oldest are given up, so that no file can fill the memory with them. */
export class OpenCalls<T> {
  readonly #calls = new Map<string, { value: T; size: number }>();
  #characters = 0;
  #givenUp = 0;

  add(id: string, value: T, size: number): void {
    this.take(id);
    this.#calls.set(id, { value, size });
    this.#characters += size;
    if (this.#isWithinLimits()) return;
    for (const oldest of this.#calls.keys()) {
      this.take(oldest);
      this.#givenUp++;
      if (this.#isWithinLimits()) return;
    }
  }

  take(id: string): T | undefined {
    const open = this.#calls.get(id);
    this.#calls.delete(id);
    this.#characters -= open?.size ?? 0;
    return open?.value;
  }

  get unfinished(): number {
    return this.#givenUp + this.#calls.size;
  }

  #isWithinLimits(): boolean {
    return this.#calls.size <= MAX_CALLS && this.#characters <= MAX_CHARACTERS;
  }
}
