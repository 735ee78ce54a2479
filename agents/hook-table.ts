import type { JsonObject } from '../text/index.ts';
import { HOOK_TIMEOUT_SECONDS } from './hook-command.ts';
import type { Transport } from './registration.ts';
import { HOOK_TOOL, SERVICE_NAME } from './service-names.ts';

/** Codex allows no more, and warns at every start if asked for it. */
const END_TIMEOUT_SECONDS = 3;

/** For each event, the payload fields that the service is sent; `command` where no service is running. */
export type EventTable = Record<string, readonly string[] | 'command'>;

export interface HookTableOptions {
  transport: Transport;
  /** The fields of a command handler that say what to run. */
  command: JsonObject;
  /** The service's name, where a plugin's differs. */
  server?: string;
}

/** The hook groups that Claude Code and Codex both read. `constants` are sent with every call to the service. */
export function hookTable(
  events: EventTable,
  constants: JsonObject,
  { transport, command, server = SERVICE_NAME }: HookTableOptions,
): Record<string, JsonObject> {
  const handlerOf = (event: string, fields: EventTable[string]): JsonObject => {
    if (transport === 'command' || fields === 'command') return { type: 'command', ...command };
    const templates = Object.fromEntries(fields.map((field) => [field, `\${${field}}`]));
    return { type: 'mcp_tool', server, tool: HOOK_TOOL, input: { ...constants, hook_event_name: event, ...templates } };
  };
  return Object.fromEntries(
    Object.entries(events).map(([event, fields]) => [
      event,
      {
        hooks: [
          { ...handlerOf(event, fields), timeout: event === 'SessionEnd' ? END_TIMEOUT_SECONDS : HOOK_TIMEOUT_SECONDS },
        ],
      },
    ]),
  );
}
