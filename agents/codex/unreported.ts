import type { Digester } from '../../config/index.ts';
import type { Signature } from '../../detector/index.ts';
import type { HookEvent, Settlement } from '../agent.ts';
import { itemResult } from './calls.ts';
import { recentItems } from './rollout-tail.ts';

/**
 * Codex fires no PostToolUse for a failed patch or a failed MCP call. The rollout records the MCP call.
 * The patch leaves no trace at all, so once Codex has moved on it is presumed rejected.
 */
export function settle(pending: readonly Signature[], event: HookEvent, digest: Digester): Settlement[] {
  const unreported = pending.filter(({ kind }) => kind === 'edit' || kind === 'mcp');
  if (unreported.length === 0) return [];
  const items = new Map((event.transcript ? recentItems(event.transcript) : []).map((item) => [digest(item.id), item]));
  return unreported.flatMap(({ id, kind }): Settlement[] => {
    const item = items.get(id);
    if (item) return [{ id, result: itemResult(item), isPresumed: false }];
    if (kind !== 'edit' || event.type === 'after') return [];
    // A prompt with a patch still open means that the user interrupted it.
    return [{ id, result: { status: event.type === 'prompt' ? 'skipped' : 'failed', output: '' }, isPresumed: true }];
  });
}
