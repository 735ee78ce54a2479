/** One file's part of an edit. `before` is absent when the whole file is written, `after` when it is deleted. */
export interface FileEdit {
  path: string;
  before?: string;
  after?: string;
}

/** A tool call as any agent makes it. It holds raw text, so it is never stored. */
export type Call = {
  id: string;
  /** The agent's own name for the tool. */
  tool: string;
  cwd: string;
} & (
  | { kind: 'shell'; command: string; leavesSandbox?: boolean }
  | { kind: 'edit'; edits: FileEdit[] }
  /** Reading a file, listing a folder or searching. */
  | { kind: 'read'; path?: string; input: unknown }
  | { kind: 'mcp' | 'other'; input: unknown }
);

export interface Result {
  /**
   * What the agent reported; the detector may still see a failure in an `ok` or `unknown` output.
   * `skipped` says nothing about the action: it was interrupted, refused, moved to the background or ignored.
   */
  status: 'ok' | 'failed' | 'unknown' | 'skipped';
  exitCode?: number;
  /** Without the agent's own framing, such as an `Exit code 1` line. */
  output: string;
  /** The agent's name for a command that has outlived its call. Until there is an exit code, it is still running. */
  job?: string;
}

export interface FinishedCall {
  call: Call;
  result: Result;
}
