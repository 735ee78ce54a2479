export const OBSTACLE_KINDS = ['missing-program', 'missing-module', 'setup', 'other'] as const;
export type ObstacleKind = (typeof OBSTACLE_KINDS)[number];

export interface Obstacle {
  kind: ObstacleKind;
  /** A literal part of the output, short and free of volatile parts, fit to be a lesson's trigger. */
  phrase: string;
  /** Equal for every wording of this failure. */
  identity: string;
}

const KNOWN: [ObstacleKind, RegExp][] = [
  ['missing-program', /[\w.+-]{1,60}: (?:command )?not found/],
  ['missing-module', /No module named '?[\w.]{1,80}'?|Cannot find module '[^'\n]{1,80}'/],
  ['setup', /Please tell me who you are/],
];

/** What stood in the way, when the output of a failure points away from the code under work. */
export function readObstacle(output: string): Obstacle | undefined {
  for (const [kind, pattern] of KNOWN) {
    const phrase = pattern.exec(output.slice(-4000))?.[0];
    if (phrase) return { kind, phrase, identity: `${kind} ${phrase}` };
  }
  return undefined;
}
