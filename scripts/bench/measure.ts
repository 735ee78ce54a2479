export interface Figure {
  what: string;
  measured: string;
  target: string;
  isMet: boolean;
}

/** Does something once, and gives the milliseconds that count. */
type Measure = () => number | Promise<number>;

const WARM_UP_ROUNDS = 3;

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

/** The median of each measure. They take turns, so that a change in the machine's load hits all alike. */
export async function measureInTurns<Name extends string>(
  rounds: number,
  measures: Record<Name, Measure>,
): Promise<Record<Name, number>> {
  const runs = Object.entries<Measure>(measures).map(([name, measure]) => ({ name, measure, times: [] as number[] }));
  for (let round = -WARM_UP_ROUNDS; round < rounds; round++) {
    for (const { measure, times } of round % 2 ? runs.toReversed() : runs) {
      const time = await measure();
      if (round >= 0) times.push(time);
    }
  }
  return Object.fromEntries(runs.map(({ name, times }) => [name, median(times)])) as Record<Name, number>;
}

function ms(milliseconds: number): string {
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
