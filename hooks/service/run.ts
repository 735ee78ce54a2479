import { currentHost, unloopHome } from '../../config/host.ts';
import { logError } from '../../store/error-log.ts';
import { hookTool } from './hook-tool.ts';
import { LineTransport } from './line-transport.ts';
import { type Caller, createServer } from './server.ts';

/** The service transport. It holds no timer or port, so the process ends when its agent closes stdin. */
export async function runService(): Promise<void> {
  const host = currentHost();
  // Codex never restarts a service, so no stray fault may end this one.
  process.on('uncaughtException', (error) => logError(unloopHome(host), 'service', error));
  process.stdout.on('error', () => process.exit(0));
  // An event that was answered early is still being recorded. A handler runs only once that is done.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(0));

  let caller: Caller = { cwd: process.cwd() };
  // The model's tools get no payload. The hook just before such a call tells whose it is, and where.
  const hooks = hookTool(host, ({ cwd, session: id, subagent, transcript }, agent) => {
    caller = { cwd, session: { id, subagent, agent: agent.id, transcript } };
  });
  await createServer(host, () => caller).connect(new LineTransport(process.stdin, process.stdout, hooks));
}
