import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type * as z from 'zod/mini';
import type { Config, Workspace } from '../../config/index.ts';

export interface ToolContext extends Workspace {
  /** The session whose hook the service saw last: the one that is calling, if hooks use the service. */
  session?: { id: string; subagent?: string; agent: string; transcript?: string };
}

/** A tool that the service lists for the model. */
export interface ServiceTool {
  name: string;
  description: string;
  input: z.ZodMiniType;
  isReadOnly: boolean;
  /** It writes, but nothing that needs the user's consent. Codex then runs it without asking. */
  isHarmless?: boolean;
  /** A listed tool costs tokens in every request, so one that a setting makes useless is left out. */
  isListed?(config: Config): boolean;
  /** More for its description, where the settings call for it. */
  extraDescription?(workspace: Workspace): string | undefined;
  /** The text for the model. A `UserError` is shown to it as the tool's error. */
  run(input: unknown, context: ToolContext): Promise<string> | string;
}

type ToolDefinition<Input> = Omit<ServiceTool, 'input' | 'run'> & {
  input: z.ZodMiniType<Input>;
  run(input: Input, context: ToolContext): Promise<string> | string;
};

export function defineTool<Input>(tool: ToolDefinition<Input>): ServiceTool {
  return { ...tool, run: (input, context) => tool.run(tool.input.parse(input), context) };
}

export function textResult(text: string): CallToolResult {
  return { content: [{ type: 'text', text }] };
}

export function errorResult(text: string): CallToolResult {
  return { ...textResult(text), isError: true };
}
