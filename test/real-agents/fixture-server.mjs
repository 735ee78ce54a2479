// An MCP server for the agents to call: `works` succeeds, and `breaks` always fails the same way.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';

const server = new McpServer({ name: 'fixture', version: '1.0.0' });
const addTool = (name, text, isError) =>
  server.registerTool(name, { annotations: { readOnlyHint: true } }, () => ({
    content: [{ type: 'text', text }],
    isError,
  }));

addTool('works', 'three rows', false);
addTool('breaks', 'Error: relation "invoices" does not exist', true);
await server.connect(new StdioServerTransport());
