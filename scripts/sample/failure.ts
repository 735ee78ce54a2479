import type { Agent } from '../../agents/agent.ts';
import type { Probe } from '../../agents/registration.ts';
import { findProject } from '../../config/project.ts';
import { ENTRY_FILE } from '../../config/runtime.ts';
import type { JsonObject } from '../../text/json.ts';

/** The payload in which an agent reports a failed call, as its self-test writes it. */
export async function sampleFailure(agent: Agent, call: Parameters<Probe['failure']>[0]): Promise<JsonObject> {
  const host = { env: {}, platform: process.platform, userHome: call.cwd };
  const site = { host, scope: 'user', project: findProject(call.cwd) } as const;
  const launch = { node: process.execPath, entry: ENTRY_FILE, transport: 'command' } as const;
  return (await agent.registration()).probe(site, launch).failure(call);
}
