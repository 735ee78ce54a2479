import { statSync } from 'node:fs';
import { openTranscript } from '../../agents/index.ts';
import type { Digest, Digester } from '../../config/index.ts';
import type { FinishedCall } from '../../detector/index.ts';
import type { Story } from './story.ts';
import type { Undrafted } from './undrafted.ts';

const MEGABYTE = 1024 * 1024;
/** A recovery spans a few calls, whose output the agent has already cut short. */
const BYTES_BEFORE_PROOF = 4 * MEGABYTE;
const MAX_TAIL_BYTES = 64 * MEGABYTE;

export type StoryCalls = Pick<Story, 'failures' | 'fix' | 'proof'>;

/** A recovery's calls from its transcript. Undefined while the transcript lacks some of them. */
export async function readStoryCalls(recovery: Undrafted, digest: Digester): Promise<StoryCalls | undefined> {
  const { transcript, transcriptBytes } = recovery;
  const stats = transcript === undefined ? undefined : statSync(transcript, { throwIfNoEntry: false });
  if (transcript === undefined || !stats?.isFile()) return undefined;
  const tailBytes = Math.min(Math.max(stats.size - transcriptBytes, 0) + BYTES_BEFORE_PROOF, MAX_TAIL_BYTES);
  const wanted = new Set([...recovery.failures, ...recovery.fix, recovery.proof]);
  const found = new Map<Digest, FinishedCall>();
  for (const entry of (await openTranscript(transcript, { tailBytes })).entries) {
    if (entry.type !== 'call' || !wanted.has(digest(entry.call.id))) continue;
    found.set(digest(entry.call.id), { call: entry.call, result: entry.result });
    if (found.size === wanted.size) break;
  }
  const calls = (ids: readonly Digest[]): FinishedCall[] => ids.flatMap((id) => found.get(id) ?? []);
  const [failures, fix, proof] = [calls(recovery.failures), calls(recovery.fix), found.get(recovery.proof)];
  return proof && failures.length > 0 && fix.length === recovery.fix.length ? { failures, fix, proof } : undefined;
}
