/** Blocks the thread. The store is synchronous, so that no other work can run while a lock is held. */
export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}
