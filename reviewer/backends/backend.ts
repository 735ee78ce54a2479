import type { Workspace } from '../../config/index.ts';
import type { JsonObject } from '../../text/index.ts';
import type { Isolation, ModelUsage } from '../call-log.ts';
import type { Sandbox } from '../sandbox.ts';

interface Question {
  prompt: string;
  jsonSchema: JsonObject;
  maxOutputTokens: number;
}

export interface RawReply extends ModelUsage {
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
