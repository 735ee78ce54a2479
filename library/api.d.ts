// The package's public types, shipped as they stand. They import nothing, since the package has no dependencies.

/** `before` is absent when the whole file is written, `after` when it is deleted. */
export interface FileEdit {
  path: string;
  before?: string;
  after?: string;
}

export type Call = {
  /** Differs from call to call. */
  id: string;
  /** Your agent's own name for the tool. */
  tool: string;
  cwd: string;
} & (
  | { kind: 'shell'; command: string }
  | { kind: 'edit'; edits: FileEdit[] }
  /** Reading a file, listing a folder or searching. */
  | { kind: 'read'; path?: string; input: unknown }
  | { kind: 'mcp' | 'other'; input: unknown }
);

export interface Result {
  /** `skipped`: refused or interrupted. An `ok` or `unknown` output may still show a failure. */
  status: 'ok' | 'failed' | 'unknown' | 'skipped';
  exitCode?: number;
  output: string;
}

export interface Loop {
  /** The rule that found it, such as `blind-repeat` or `stall`. */
  rule: string;
  /** The same for as long as this loop goes on. */
  key: string;
  attempts: number;
  /** Words for the model. Given when a loop is first seen, and again each time its count doubles. */
  reminder?: string;
}

/** The `window` and `detection` sections of unloop's configuration. What is left out has its default. */
export interface Settings {
  window?: { maxCalls?: number; maxAgeMinutes?: number };
  detection?: Record<string, number | Record<string, number>>;
}

export interface Detector {
  /** Takes a call that finished at `at`, in milliseconds, and returns the loop that it continues, if any. */
  observe(call: Call, result: Result, at: number): Loop | undefined;
  /** Takes the user's own words. A retry that follows them is not blind. */
  hear(message: string): void;
}

/** One for each session or subagent. Throws a `TypeError` for settings, calls or results that are not valid. */
export function createDetector(settings?: Settings): Detector;
