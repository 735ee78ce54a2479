/** One thing that the scripted model does. Each driver puts it in its own agent's terms. */
export type Action =
  | { type: 'shell'; command: string }
  /** Paths are relative to the project. */
  | { type: 'read'; path: string }
  | { type: 'edit'; path: string; before: string; after: string }
  | { type: 'mcp'; server: string; name: string; input: object }
  /** Any tool, by the agent's own name for it. A string input goes to a free-form tool, such as Codex's `exec`. */
  | { type: 'tool'; name: string; input: object | string }
  | { type: 'subagent'; task: string; steps: Step[] }
  /** Ends the turn. */
  | { type: 'say'; text: string };

export interface ModelRequest {
  /** `performance.now()` when it arrived. */
  at: number;
  path: string;
  /** As sent: JSON text. */
  raw: string;
  body: Record<string, unknown>;
  /** Every string in the body, unescaped, one after another. */
  text: string;
}

/** One answer of the model; a list is calls made in parallel. */
export type Answer = Action | Action[];
export type Step = Answer | ((request: ModelRequest) => Answer | Promise<Answer>);

export const shell = (command: string): Action => ({ type: 'shell', command });
export const read = (path: string): Action => ({ type: 'read', path });
export const edit = (path: string, before: string, after: string): Action => ({ type: 'edit', path, before, after });
export const mcp = (server: string, name: string, input: object = {}): Action => ({ type: 'mcp', server, name, input });
export const tool = (name: string, input: object | string): Action => ({ type: 'tool', name, input });
export const subagent = (task: string, steps: Step[]): Action => ({ type: 'subagent', task, steps });
export const say = (text: string): Action => ({ type: 'say', text });
export const times = (count: number, step: Step): Step[] => Array.from({ length: count }, () => step);
