import { join } from 'node:path';
import { mergeJson } from './harness/driver.ts';
import { runProgram } from './harness/index.ts';

const command = process.execPath;
const args = [join(import.meta.dirname, 'fixture-server.mjs')];

const SETTINGS = {
  gemini: ['.gemini/settings.json', { mcpServers: { fixture: { command, args } } }],
  copilot: ['.copilot/mcp-config.json', { mcpServers: { fixture: { type: 'local', command, args, tools: ['*'] } } }],
  opencode: ['.config/opencode/opencode.json', { mcp: { fixture: { type: 'local', command: [command, ...args] } } }],
  cline: ['.cline/data/settings/cline_mcp_settings.json', { mcpServers: { fixture: { command, args } } }],
};

/** Gives an agent the MCP server `fixture`. */
export async function addFixtureServer({ id, program }, place) {
  if (id in SETTINGS) return mergeJson(join(place.userHome, SETTINGS[id][0]), SETTINGS[id][1]);
  const scope = id === 'claude' ? ['--scope', 'user'] : [];
  await runProgram(program, place, ['mcp', 'add', ...scope, 'fixture', '--', command, ...args]);
}
