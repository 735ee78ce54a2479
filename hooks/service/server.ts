import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  CallToolRequestSchema,
  type CallToolResult,
  ListToolsRequestSchema,
  type Tool,
} from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod/mini';
import type { Agent, HookEvent } from '../../agents/agent.ts';
import { findAgent } from '../../agents/index.ts';
import { HOOK_TOOL, SERVICE_NAME } from '../../agents/service-names.ts';
import { errorMessage, UserError } from '../../config/errors.ts';
import { type Host, unloopHome } from '../../config/host.ts';
import { describeIssues } from '../../config/issues.ts';
import type { JsonObject } from '../../config/json.ts';
import { runtimeFolder, VERSION } from '../../config/runtime.ts';
import { openWorkspace } from '../../config/workspace.ts';
import { logError } from '../../store/error-log.ts';
import { handleHook } from '../pipeline.ts';
import { lessonTools } from './lesson-tools.ts';
import { reviewTools } from './review-tools.ts';
import type { ServiceTool, ToolContext } from './tool.ts';

const TOOLS: readonly ServiceTool[] = [...lessonTools, ...reviewTools];

export function createServer(host: Host): Server {
  const server = new Server({ name: SERVICE_NAME, version: VERSION }, { capabilities: { tools: {} } });
  let cwd = process.cwd();
  let session: ToolContext['session'];

  // The model's tools get no payload. The hook just before such a call tells whose it is, and where.
  function onEvent(event: HookEvent, agent: Agent): void {
    cwd = event.cwd;
    session = { id: event.session, subagent: event.subagent, agent: agent.id, transcript: event.transcript };
  }

  async function callHook(values: JsonObject): Promise<CallToolResult> {
    const agent = findAgent(values.agent);
    if (!agent) throw new UserError('The hook tool needs an "agent" argument that names a supported agent.');
    const reply = await handleHook({ agent, payload: agent.fromServiceArguments?.(values) ?? values, host, onEvent });
    return textResult(reply ? JSON.stringify(reply) : '');
  }

  async function callTool(name: string, values: JsonObject): Promise<CallToolResult> {
    const tool = TOOLS.find((candidate) => candidate.name === name);
    if (!tool) throw new UserError(`There is no tool named ${JSON.stringify(name)}.`);
    // Codex starts a plugin's service in the plugin's own folder, where nothing may be written.
    if (!session && cwd === runtimeFolder()) {
      throw new UserError('unloop cannot tell which project this is until its hooks run. Ask the user to trust them.');
    }
    const issues = describeIssues(tool.input, values);
    if (issues.length > 0) throw new UserError(issues.join('; '));
    return textResult(await tool.run(values, { ...(await openWorkspace(host, cwd)), session }));
  }

  server.onerror = (error) => logError(unloopHome(host), 'service', error);
  server.setRequestHandler(ListToolsRequestSchema, async () => {
    const { config } = await openWorkspace(host, cwd);
    return { tools: TOOLS.filter((tool) => tool.isListed?.(config) ?? true).map(listing) };
  });
  server.setRequestHandler(CallToolRequestSchema, async ({ params: { name, arguments: values = {} } }) => {
    try {
      return await (name === HOOK_TOOL ? callHook(values) : callTool(name, values));
    } catch (error) {
      if (!(error instanceof UserError)) logError(unloopHome(host), 'service', error);
      return { ...textResult(errorMessage(error)), isError: true };
    }
  });
  return server;
}

function listing({ name, description, input, isReadOnly, isHarmless }: ServiceTool): Tool {
  const { $schema: _dialect, ...inputSchema } = z.toJSONSchema(input, { io: 'input' });
  return {
    name,
    description,
    inputSchema: inputSchema as Tool['inputSchema'],
    annotations: { readOnlyHint: isReadOnly, ...(isHarmless && { destructiveHint: false, openWorldHint: false }) },
  };
}

function textResult(text: string): CallToolResult {
  return { content: [{ type: 'text', text }] };
}
