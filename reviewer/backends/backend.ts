import type { JsonObject } from '../../config/json.ts';
import type { Workspace } from '../../config/workspace.ts';
import type { Isolation, Usage } from '../ledger.ts';
import type { Sandbox } from '../sandbox.ts';

interface Question {
  prompt: string;
  jsonSchema: JsonObject;
  maxOutputTokens: number;
}

export interface RawReply extends Usage {
  /** Not yet validated: no backend guarantees the schema. */
  value: unknown;
  exitCode: number;
}

/** A backend that has been found fit, and has sent nothing yet. */
export interface Connection {
  isolation: Isolation;
  /** Where a packet goes, in words for the user. */
  destination: string;
  send(question: Question): Promise<RawReply>;
}

/** Throws a `BackendError` when the backend cannot be used. */
export type Backend = (sandbox: Sandbox, workspace: Pick<Workspace, 'host' | 'config'>) => Promise<Connection>;
