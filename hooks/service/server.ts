import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  CallToolRequestSchema,
  type CallToolResult,
  ListToolsRequestSchema,
  type Tool,
} from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod/mini';
import { relaxExports, SERVICE_NAME } from '../../agents/index.ts';
import {
  currentHost,
  describeIssues,
  errorMessage,
  type Host,
  openWorkspace,
  UserError,
  unloopHome,
  VERSION,
  type Workspace,
} from '../../config/index.ts';
import { logError } from '../../store/index.ts';
import type { JsonObject } from '../../text/index.ts';
import { listenForHooks } from '../relay/listen.ts';
import { standingLine } from '../steps/corrections/notes.ts';
import { TOOLS } from '../tools/list.ts';
import { errorResult, type ServiceTool, type ToolContext, textResult } from '../tools/tool.ts';
import { acceptClientSessions } from './client-sessions.ts';
import { hookTool } from './hook-tool.ts';
import { LineTransport } from './line-transport.ts';
import { findProjectFolder } from './project-folder.ts';

/** Who the model's tools are working for. */
export interface Caller {
  cwd: string;
  session?: ToolContext['session'];
}

/** The tools that the model is offered. */
async function createServer(host: Host, currentCaller: () => Caller): Promise<Server> {
  const instructions = await openWorkspace(host, currentCaller().cwd)
    .then(standingLine)
    .catch((error) => void logError(unloopHome(host), 'service', error));
  const server = new Server({ name: SERVICE_NAME, version: VERSION }, { capabilities: { tools: {} }, instructions });

  async function callTool(name: string, values: JsonObject): Promise<CallToolResult> {
    const tool = TOOLS.find((candidate) => candidate.name === name);
    if (!tool) throw new UserError(`There is no tool named ${JSON.stringify(name)}.`);
    const { cwd: known, session } = currentCaller();
    const cwd = session ? known : await findProjectFolder(server, known);
    const issues = describeIssues(tool.input, values);
    if (issues.length > 0) throw new UserError(issues.join('; '));
    relaxExports();
    return textResult(await tool.run(values, { ...(await openWorkspace(host, cwd)), session }));
  }

  server.onerror = (error) => logError(unloopHome(host), 'service', error);
  server.setRequestHandler(ListToolsRequestSchema, async () => {
    const workspace = await openWorkspace(host, currentCaller().cwd);
    return {
      tools: TOOLS.filter((tool) => tool.isListed?.(workspace.config) ?? true).map((tool) => listing(tool, workspace)),
    };
  });
  server.setRequestHandler(CallToolRequestSchema, async ({ params: { name, arguments: values = {} } }) => {
    try {
      return await callTool(name, values);
    } catch (error) {
      if (!(error instanceof UserError)) logError(unloopHome(host), 'service', error);
      return errorResult(errorMessage(error));
    }
  });
  return server;
}

function listing(tool: ServiceTool, workspace: Workspace): Tool {
  const { name, input, isReadOnly, isHarmless } = tool;
  const description = [tool.description, tool.extraDescription?.(workspace)].filter(Boolean).join(' ');
  const { $schema: _dialect, ...inputSchema } = z.toJSONSchema(input, { io: 'input' });
  return {
    name,
    description,
    inputSchema: inputSchema as Tool['inputSchema'],
    annotations: { readOnlyHint: isReadOnly, ...(isHarmless && { destructiveHint: false, openWorldHint: false }) },
  };
}

/** The service transport. It holds no timer, and its socket does not keep it alive, so the process ends when its agent closes stdin. */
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
  const server = await createServer(host, () => caller);
  acceptClientSessions(server);
  await server.connect(new LineTransport(process.stdin, process.stdout, hooks));
  // A relayed event may be any agent's, so it says nothing of who calls the tools.
  listenForHooks(host);
}
