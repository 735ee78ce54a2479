import { ABSENT, ABSENT_PATH, knownFailures, PENDING, type WordingKind } from './wordings.ts';

/** `pending` says in so many words that it is not over. What is `unreachable` may be starting, or may be dead. */
export const READINESS = ['pending', 'unreachable'] as const;

/** What a failure's wording tells of it, beyond its lines. */
export interface Nature {
  /** The same for every tool that meets this obstacle. */
  cause?: string;
  readiness?: (typeof READINESS)[number];
  /** The call itself is wrong, so no wait will cure it. */
  isLasting: boolean;
  /** What the call named is not there. */
  isAbsent: boolean;
}

const UNREACHABLE: WordingKind[] = ['service', 'outage'];
const LASTING: WordingKind[] = ['missing-program', 'missing-script', 'usage', 'shell', 'setting'];
/** Their wordings name the obstacle. Those of other kinds fit many. */
const NAMING: WordingKind[] = ['missing-program', 'missing-module', 'missing-build', 'offline', 'setting'];

export function natureOf(lines: string[], folder: string): Nature {
  const text = lines.join('\n');
  const [known] = knownFailures(text);
  const isOf = (kinds: WordingKind[]): boolean => known !== undefined && kinds.includes(known.kind);
  const [, quoted, path = quoted] = ABSENT_PATH.exec(text) ?? [];
  // An install brings a whole package, but each of the project's own submodules is missing by itself.
  const named = known?.phrase.includes(`${known.name}.`) ? known.phrase : known?.id;
  const isPending = !known && lines.some((line) => PENDING.test(line));
  return {
    cause: isOf(NAMING) ? named : path?.replace(`${folder}/`, '').replace(/^\.\//, ''),
    readiness: isPending ? 'pending' : isOf(UNREACHABLE) ? 'unreachable' : undefined,
    isLasting: isOf(LASTING),
    isAbsent: ABSENT.test(text),
  };
}
