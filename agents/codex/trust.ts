import { execa } from 'execa';
import * as z from 'zod/mini';
import { ENTRY_FILE, VERSION } from '../../config/index.ts';
import { isJsonObject, tryParseJson } from '../../text/index.ts';
import type { Diagnosis, InstallSite } from '../registration.ts';
import { SERVICE_NAME } from '../service-names.ts';

const TIMEOUT_MS = 30_000;
const CHECK = 'trust';

export const TRUST_STEP = 'Start `codex`, and at "Hooks need review" trust unloop\'s hooks.';

const listingSchema = z.object({
  hooks: z.array(
    z.object({
      key: z.string(),
      currentHash: z.nullish(z.string()),
      command: z.nullish(z.string()),
      server: z.nullish(z.string()),
      pluginId: z.nullish(z.string()),
      enabled: z.boolean(),
      trustStatus: z.string(),
    }),
  ),
  warnings: z._default(z.array(z.string()), []),
});
const answerSchema = z.object({ result: z.object({ data: z.array(listingSchema) }) });

type Listing = z.infer<typeof listingSchema>;

/** Asks Codex, since only it knows how it hashes a hook. Trust is read here, and never granted. */
export async function checkTrust(site: InstallSite, codex: string | undefined): Promise<Diagnosis[]> {
  const listing = codex === undefined ? undefined : await listHooks(site, codex);
  if (listing) return [judge(listing, site)];
  const message = `not checked: ${codex ? '`codex app-server` did not list its hooks' : 'codex is not on PATH'}`;
  return [{ check: CHECK, level: 'warning', message, remedy: TRUST_STEP }];
}

function judge({ hooks, warnings }: Listing, { scope }: InstallSite): Diagnosis {
  const problem = (message: string, remedy: string): Diagnosis => ({ check: CHECK, level: 'problem', message, remedy });
  const ours = hooks.filter(
    ({ command, server, pluginId }) =>
      server === SERVICE_NAME || command?.includes(ENTRY_FILE) || pluginId?.startsWith(`${SERVICE_NAME}@`),
  );
  if (ours.length === 0) {
    const [warning] = warnings;
    if (warning) return problem(`Codex loads none of unloop's hooks: ${warning}`, 'Mend the file that Codex names.');
    const remedy =
      scope === 'project' ? 'Start `codex` here and trust this project.' : 'Run `codex features enable hooks`.';
    return problem("Codex loads none of unloop's hooks", remedy);
  }
  const waiting = ours.filter(({ trustStatus }) => trustStatus !== 'trusted' && trustStatus !== 'managed').length;
  if (waiting > 0)
    return problem(`Codex skips ${waiting} of unloop's ${ours.length} hooks until you trust them`, TRUST_STEP);
  const off = ours.filter(({ enabled }) => !enabled).length;
  if (off > 0) return problem(`${off} of unloop's hooks are turned off in Codex`, 'Turn them on with /hooks in Codex.');
  return { check: CHECK, level: 'ok', message: `Codex trusts all ${ours.length} hooks` };
}

export async function listHooks({ host, project }: InstallSite, codex: string): Promise<Listing | undefined> {
  const server = execa(codex, ['app-server'], {
    cwd: host.userHome,
    env: host.env,
    extendEnv: false,
    stderr: 'ignore',
    reject: false,
  });
  // A program that could not be started has no streams to write to.
  if (server.pid === undefined) return undefined;
  // A wrapper's own child may hold the pipes, so these are closed too.
  const stop = (): void => {
    server.kill();
    server.stdin.destroy();
    server.stdout.destroy();
  };
  const timer = setTimeout(stop, TIMEOUT_MS);
  const send = (message: object): unknown => server.stdin.write(`${JSON.stringify(message)}\n`);
  try {
    send({ id: 1, method: 'initialize', params: { clientInfo: { name: SERVICE_NAME, version: VERSION } } });
    for await (const line of server.iterable()) {
      const message = tryParseJson(line);
      if (!isJsonObject(message) || 'method' in message) continue;
      if (message.id === 2) {
        // Leaving this loop waits for the server to exit.
        stop();
        return answerSchema.safeParse(message).data?.result.data[0];
      }
      send({ method: 'initialized' });
      send({ id: 2, method: 'hooks/list', params: { cwds: [project.root] } });
    }
  } catch {
    // A Codex that is too old or ends early leaves the question open.
  } finally {
    clearTimeout(timer);
  }
  return undefined;
}
