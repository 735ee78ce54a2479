import { readFileSync } from 'node:fs';
import type { ToolCall } from './plugin/sessions.ts';

type Hook = (...values: object[]) => Promise<void>;

interface Plugin {
  id?: unknown;
  server?(context: object): Promise<Record<string, Hook | undefined>>;
  setup?(context: object): Promise<Hook | undefined>;
}

interface Failure {
  directory: string;
  input: ToolCall;
  output: { output: string; metadata: object };
}

/**
 * For the self-test: loads the installed plugin as each version of OpenCode does, and reports one failed command to
 * both. Gives the shorter of the two results that the model would read, so that a note counts only when both have it.
 */
export async function playOpenCode(pluginFile: string, failure: Failure): Promise<string> {
  // As a URL, since Node would let a package.json above the file decide whether it is a module.
  const url = `data:text/javascript,${encodeURIComponent(readFileSync(pluginFile, 'utf8'))}`;
  const { default: plugin }: { default?: Plugin } = await import(url);
  if (typeof plugin?.id !== 'string' || typeof plugin.setup !== 'function') {
    throw new Error(`OpenCode 2 refuses ${pluginFile}: it has no default export with an id and a setup function`);
  }
  const [first, second] = await Promise.all([asVersion1(plugin, failure), asVersion2(plugin, failure)]);
  return first.length < second.length ? first : second;
}

async function asVersion1(plugin: Plugin, { directory, input, output }: Failure): Promise<string> {
  const hooks = await plugin.server?.({ directory });
  const result = { ...output };
  await hooks?.['tool.execute.after']?.({ ...input, sessionID: 'version-1' }, result);
  await hooks?.dispose?.();
  return result.output;
}

async function asVersion2(plugin: Plugin, { directory, input, output }: Failure): Promise<string> {
  const hooks = new Map<string, Hook>();
  const domain = { hook: async (name: string, hook: Hook) => hooks.set(name, hook), get: async () => ({}) };
  const cleanUp = await plugin.setup?.({ location: { directory }, tool: domain, session: domain });
  const result = { content: [{ type: 'text', text: output.output }], metadata: output.metadata };
  const event = {
    sessionID: 'version-2',
    id: input.callID,
    tool: 'shell',
    input: input.args,
    status: 'completed',
    result,
  };
  await hooks.get('execute.after')?.(event);
  await cleanUp?.();
  return event.result.content.map(({ text }) => text).join('\n\n');
}
