import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { execa } from 'execa';
import {
  type Agent,
  type Diagnosis,
  HOOK_TOOL,
  type InstallSite,
  type Launch,
  type Probe,
  serviceArguments,
} from '../agents/index.ts';
import { errorMessage, VERSION } from '../config/index.ts';
import { MODEL_MARK } from '../hooks/index.ts';
import { type JsonObject, oneLine } from '../text/index.ts';
import type { Target } from './parts.ts';

const TIMEOUT_MS = 60_000;
const MAX_REPEATS = 4;
const FAILING = { command: 'node self-test.js', output: "Error: Cannot find module 'self-test.js'" };

interface Scratch {
  cwd: string;
  env: Record<string, string>;
}

/** Repeats a failure through the installed program, on throwaway state, until it answers with a reminder. */
export async function selfTest({ agent, registration }: Target, site: InstallSite, launch: Launch): Promise<Diagnosis> {
  const probe = registration.probe(site, launch);
  try {
    await inScratchFolder(site, (scratch) => throughCommand(probe, scratch));
    if (launch.transport === 'service')
      await inScratchFolder(site, (scratch) => throughService(probe, agent, launch, scratch));
    return { check: 'self-test', level: 'ok', message: 'a repeated failure gets its reminder' };
  } catch (error) {
    return { check: 'self-test', level: 'problem', message: oneLine(errorMessage(error), 300) };
  }
}

async function inScratchFolder({ host }: InstallSite, work: (scratch: Scratch) => Promise<void>): Promise<void> {
  const cwd = mkdtempSync(join(tmpdir(), 'unloop-self-test-'));
  const inherited = Object.entries(host.env).flatMap(([name, value]) => (value === undefined ? [] : [[name, value]]));
  try {
    await work({ cwd, env: { ...Object.fromEntries(inherited), UNLOOP_HOME: join(cwd, 'state'), UNLOOP_DISABLE: '' } });
  } finally {
    rmSync(cwd, { recursive: true, force: true, maxRetries: 5 });
  }
}

async function expectReminder(
  probe: Probe,
  { cwd }: Scratch,
  who: string,
  send: (payload: JsonObject) => Promise<string>,
): Promise<void> {
  for (let repeat = 0; repeat < MAX_REPEATS; repeat++) {
    const reply = await send(probe.failure({ ...FAILING, id: `call-${repeat}`, cwd }));
    if (reply.includes(MODEL_MARK)) return;
  }
  throw new Error(`the ${who} gave no reminder for a repeated failure`);
}

function throughCommand(probe: Probe, scratch: Scratch): Promise<void> {
  const [program = '', ...args] = probe.command;
  return expectReminder(probe, scratch, 'hook', async (payload) => {
    const options = { ...scratch, extendEnv: false, input: JSON.stringify(payload), timeout: TIMEOUT_MS };
    const { stdout, stderr } = await execa(program, args, options);
    const fault = stderr.split('\n').find((line) => /error|not found|denied/i.test(line));
    if (fault && !stdout) throw new Error(`the hook failed: ${fault}`);
    return stdout;
  });
}

async function throughService(probe: Probe, agent: Agent, launch: Launch, scratch: Scratch): Promise<void> {
  const client = new Client({ name: 'unloop-self-test', version: VERSION });
  try {
    await client.connect(
      new StdioClientTransport({ ...scratch, command: launch.node, args: serviceArguments(launch), stderr: 'ignore' }),
    );
    // This agent's hooks are commands, which hand their work to the service that is now running.
    if (!agent.hasService) return await throughCommand(probe, scratch);
    await expectReminder(probe, scratch, 'service', async (payload) =>
      JSON.stringify(await client.callTool({ name: HOOK_TOOL, arguments: { agent: agent.id, ...payload } })),
    );
  } finally {
    await client.close();
  }
}
