import { nodeBinding } from '../../store/node-binding.ts';

/** A hook uses most patterns once or twice, so optimising them costs far more than it saves. */
const QUICK = '--no-regexp-optimization --no-regexp-peephole-optimization --regexp-tier-up-ticks=50';
const NODE_OWN = '--regexp-optimization --regexp-peephole-optimization --regexp-tier-up-ticks=1';

let isLoading = false;

/**
 * Loads code under Node's own V8 flags, and leaves the hook's set. V8 accepts saved bytecode, that of Node's modules
 * too, only under the flags that it was saved under.
 */
export function loadUnderNodeFlags<T>(load: () => T): T {
  if (isLoading) return load();
  const { setFlagsFromString } = nodeBinding('v8') ?? (require('node:v8') as typeof import('node:v8'));
  setFlagsFromString(NODE_OWN);
  isLoading = true;
  try {
    return load();
  } finally {
    isLoading = false;
    setFlagsFromString(QUICK);
  }
}
