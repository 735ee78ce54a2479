import type { Agent, Probe } from '../agents/index.ts';
import { ENTRY_FILE, findProject } from '../config/index.ts';
import type { JsonObject } from '../text/index.ts';

/** The payload in which an agent reports a failed call, as its self-test writes it. */
export async function sampleFailure(agent: Agent, call: Parameters<Probe['failure']>[0]): Promise<JsonObject> {
  const host = { env: {}, platform: process.platform, userHome: call.cwd };
  const site = { host, scope: 'user', project: findProject(call.cwd) } as const;
  const launch = { node: process.execPath, entry: ENTRY_FILE, transport: 'command' } as const;
  return (await agent.registration()).probe(site, launch).failure(call);
}
