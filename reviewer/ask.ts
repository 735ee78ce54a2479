import * as z from 'zod/mini';
import { errorCode, type Workspace } from '../config/index.ts';
import { withBackend } from './backends/index.ts';
import { bookCall, type Isolation, refundCall } from './call-log.ts';
import { BackendError } from './problem.ts';
import { composePrompt } from './prompt.ts';

export interface ModelRequest<T> {
  /** From `reserveCall`. */
  id: string;
  instructions: string;
  /** Any JSON, already bounded. It is redacted and fenced as untrusted. */
  evidence: unknown;
  /** Codex takes only strict objects with every key required: use `nullable`, not `optional`. */
  schema: z.ZodMiniType<T>;
  /** What an answer must be, where that is less than the schema asks for. */
  accepted?: z.ZodMiniType<T>;
  maxOutputTokens: number;
}

export type ModelReply<T> =
  | { status: 'answered'; value: T; isolation: Isolation }
  /** `unavailable`: nothing was sent, and the call has been refunded. */
  | { status: 'failed' | 'unavailable'; problem: string };

/** Asks the configured backend, in the sandbox, for JSON of a schema, and books what that cost. */
export async function askModel<T>(workspace: Workspace, request: ModelRequest<T>): Promise<ModelReply<T>> {
  const { home } = workspace;
  const { id, schema, accepted = schema, maxOutputTokens } = request;
  const { $schema: _dialect, ...jsonSchema } = z.toJSONSchema(schema);
  let isSent = false;
  try {
    const prompt = composePrompt({ ...request, jsonSchema });
    return await withBackend(workspace, async ({ isolation, send }) => {
      bookCall(home, id, { isolation });
      isSent = true;
      const { value, exitCode, ...usage } = await send({ prompt, jsonSchema, maxOutputTokens });
      bookCall(home, id, usage);
      if (exitCode !== 0) throw new BackendError(`the backend exited with code ${exitCode}`);
      const parsed = accepted.safeParse(value);
      if (!parsed.success) throw new BackendError('the answer was not the JSON asked for');
      return { status: 'answered', value: parsed.data, isolation };
    });
  } catch (error) {
    const problem =
      error instanceof BackendError ? error.message : `the backend failed (${errorCode(error) ?? 'unknown cause'})`;
    if (isSent) bookCall(home, id, { problem });
    else refundCall(home, id, problem);
    return { status: isSent ? 'failed' : 'unavailable', problem };
  }
}
