import type { Workspace } from '../../config/index.ts';
import { BackendError } from '../problem.ts';
import { withSandbox } from '../sandbox.ts';
import type { Backend, Connection } from './backend.ts';
import { claude } from './claude.ts';
import { codex } from './codex.ts';
import { command } from './command.ts';

const BACKENDS: Readonly<Record<string, Backend>> = { claude, codex, command };

/** Readies the configured backend in a sandbox that lasts as long as `work`. */
export function withBackend<T>(
  workspace: Pick<Workspace, 'host' | 'config'>,
  work: (connection: Connection) => T | Promise<T>,
): Promise<T> {
  return withSandbox(workspace, async (sandbox) => {
    const { backend } = workspace.config.reviewer;
    const connect = BACKENDS[backend];
    if (!connect) throw new BackendError(`reviewer.backend is "${backend}", which starts no model`);
    return work(await connect(sandbox, workspace));
  });
}
