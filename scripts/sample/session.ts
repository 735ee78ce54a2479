/** A session in no agent's format, from which made-up transcripts are written. */
export interface SampleSession {
  id: string;
  cwd: string;
  startsAt: number;
  prompt: string;
  steps: readonly SampleStep[];
}

export type SampleStep = { seconds: number } & (
  | { kind: 'shell'; command: string; output: string; exitCode: number }
  | { kind: 'edit'; path: string; before: string; after: string }
  | { kind: 'read'; path: string; content: string }
);

export function ran(command: string, output = '', seconds = 6): SampleStep {
  return { kind: 'shell', command, output, exitCode: 0, seconds };
}

export function failed(command: string, output: string, exitCode = 1, seconds = 9): SampleStep {
  return { kind: 'shell', command, output, exitCode, seconds };
}

export function edited(path: string, before: string, after: string): SampleStep {
  return { kind: 'edit', path, before, after, seconds: 24 };
}

export function read(path: string, content = '// …\n'): SampleStep {
  return { kind: 'read', path, content, seconds: 5 };
}

export function jsonLines(rows: readonly object[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join('');
}

/** Each step with its call's id and the times, as ISO text, at which it began and ended. */
export function timedSteps({ id, startsAt, steps }: SampleSession): [SampleStep, string, string, string][] {
  let time = startsAt;
  return steps.map((step, index) => {
    const began = new Date(time + step.seconds * 500).toISOString();
    time += step.seconds * 1000;
    return [step, `${id}_${index}`, began, new Date(time).toISOString()];
  });
}
