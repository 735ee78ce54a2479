// This runs inside OpenCode, under Bun, from a bundle of its own. It only carries payloads out and notes back.

export { server } from './version-1.ts';
export { setup } from './version-2.ts';
