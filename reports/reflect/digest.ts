import type { Digester, Workspace } from '../../config/index.ts';
import { waitingProposals } from '../../gate/index.ts';
import { type Blocker, Observations } from './observations.ts';
import { findRelated, type Related } from './related.ts';
import { readSession } from './session.ts';

/** A session as an agent or a model is shown it. All of its text is redacted. */
export interface SessionDigest {
  /** Why this is less than the whole session; empty when it is all of it. */
  partial: string[];
  calls: number;
  edits: number;
  failures: number;
  compactions: number;
  requests: string[];
  corrections: string[];
  detours: Blocker[];
  blockers: Blocker[];
  steps: string[];
  related: Related[];
  /** The titles of the proposals that already wait. */
  pending: string[];
}

/** Writes nothing. */
export async function reflect(
  workspace: Workspace,
  file: string | undefined,
  digester: Digester,
): Promise<SessionDigest> {
  const { seen, partial } = file
    ? await readSession(workspace, file, digester)
    : { seen: new Observations(workspace), partial: ['no transcript of this session was found'] };
  const { calls, edits, failures, compactions, requests, corrections, detours, blockers, steps } = seen;
  const troubles = [...detours, ...blockers].map(({ call, error, fix }) => [call, error, ...fix].join(' '));
  const related = findRelated(workspace, [...corrections, ...troubles, ...requests, ...steps]);
  const pending = waitingProposals(workspace)
    .slice(0, workspace.config.proposals.shown)
    .map(({ title }) => title);
  const counts = { calls, edits, failures, compactions };
  return { partial, ...counts, requests, corrections, detours, blockers, steps, related, pending };
}
