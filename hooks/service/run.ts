import { currentHost, unloopHome } from '../../config/host.ts';
import { logError } from '../../store/error-log.ts';
import { LineTransport } from './line-transport.ts';
import { createServer } from './server.ts';

/** The service transport. It holds no timer or port, so the process ends when its agent closes stdin. */
export async function runService(): Promise<void> {
  const host = currentHost();
  // Codex never restarts a service, so no stray fault may end this one.
  process.on('uncaughtException', (error) => logError(unloopHome(host), 'service', error));
  process.stdout.on('error', () => process.exit(0));
  await createServer(host).connect(new LineTransport(process.stdin, process.stdout));
}
