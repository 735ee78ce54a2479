export interface Figure {
  what: string;
  measured: string;
  target: string;
  isMet: boolean;
}

const WARM_UP_ROUNDS = 3;

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

/** Median milliseconds of each task. They take turns, so that a change in the machine's load hits all alike. */
export async function timeInTurns<Name extends string>(
  rounds: number,
  tasks: Record<Name, () => unknown>,
): Promise<Record<Name, number>> {
  const runs = Object.entries<() => unknown>(tasks).map(([name, task]) => ({ name, task, times: [] as number[] }));
  for (let round = -WARM_UP_ROUNDS; round < rounds; round++) {
    for (const { task, times } of round % 2 ? runs.toReversed() : runs) {
      const start = performance.now();
      await task();
      if (round >= 0) times.push(performance.now() - start);
    }
  }
  return Object.fromEntries(runs.map(({ name, times }) => [name, median(times)])) as Record<Name, number>;
}

export function ms(milliseconds: number): string {
  return `${milliseconds.toFixed(1)} ms`;
}

export function ratio(what: string, value: number, base: number, limit: number): Figure {
  return {
    what,
    measured: `${(value / base).toFixed(2)} (${ms(value)} / ${ms(base)})`,
    target: `at most ${limit}`,
    isMet: value / base <= limit,
  };
}

/** The allowance for a full home: 1.2 times the empty one, and 15 ms more on a failure. */
export function growth(what: string, full: number, empty: number, isFailure: boolean): Figure {
  const allowed = 1.2 * empty + (isFailure ? 15 : 0);
  return {
    what,
    measured: `${ms(full)}; empty home ${ms(empty)}`,
    target: `at most ${ms(allowed)}`,
    isMet: full <= allowed,
  };
}
