import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  CallToolRequestSchema,
  type CallToolResult,
  ListToolsRequestSchema,
  type Tool,
} from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod/mini';
import { SERVICE_NAME } from '../../agents/service-names.ts';
import { errorMessage, UserError } from '../../config/errors.ts';
import { type Host, unloopHome } from '../../config/host.ts';
import { describeIssues } from '../../config/issues.ts';
import type { JsonObject } from '../../config/json.ts';
import { runtimeFolder, VERSION } from '../../config/runtime.ts';
import { openWorkspace } from '../../config/workspace.ts';
import { logError } from '../../store/error-log.ts';
import { lessonTools } from './lesson-tools.ts';
import { reviewTools } from './review-tools.ts';
import { errorResult, type ServiceTool, type ToolContext, textResult } from './tool.ts';

const TOOLS: readonly ServiceTool[] = [...lessonTools, ...reviewTools];

/** Who the model's tools are working for. */
export interface Caller {
  cwd: string;
  session?: ToolContext['session'];
}

/** The tools that the model is offered. */
export function createServer(host: Host, currentCaller: () => Caller): Server {
  const server = new Server({ name: SERVICE_NAME, version: VERSION }, { capabilities: { tools: {} } });

  async function callTool(name: string, values: JsonObject): Promise<CallToolResult> {
    const tool = TOOLS.find((candidate) => candidate.name === name);
    if (!tool) throw new UserError(`There is no tool named ${JSON.stringify(name)}.`);
    const { cwd, session } = currentCaller();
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
    const { config } = await openWorkspace(host, currentCaller().cwd);
    return { tools: TOOLS.filter((tool) => tool.isListed?.(config) ?? true).map(listing) };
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

function listing({ name, description, input, isReadOnly, isHarmless }: ServiceTool): Tool {
  const { $schema: _dialect, ...inputSchema } = z.toJSONSchema(input, { io: 'input' });
  return {
    name,
    description,
    inputSchema: inputSchema as Tool['inputSchema'],
    annotations: { readOnlyHint: isReadOnly, ...(isHarmless && { destructiveHint: false, openWorldHint: false }) },
  };
}
