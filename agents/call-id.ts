import { createHash, randomUUID } from 'node:crypto';

/**
 * An id for an agent that gives none. It sends each registration the same payload, stamped to the millisecond, so a
 * second delivery gets the same id and a real repeat gets another.
 */
export function callIdAt(timestamp: string | number | null | undefined, ...content: unknown[]): string {
  const time = Number(timestamp) || Date.parse(String(timestamp));
  if (!time) return randomUUID();
  return createHash('sha256')
    .update(JSON.stringify([time, content]))
    .digest('hex');
}
