import { knownFailures } from './wordings.ts';

/** A name before a colon, unless it is only the error's own. */
const NAMED = String.raw`(?:^|[\s'"])([^\s'"]+)(?<![Ee]rror|Exception|fatal|failed)['"]?: `;

function aboutPath(complaint: RegExp): RegExp {
  const words = `(?:${complaint.source})`;
  return new RegExp(String.raw`${words}[^'"]{0,60}['"]([^'"]+)|${NAMED}(?:\[Errno \d+\] )?${words}`, complaint.flags);
}

/** Obstacles that every language words in its own way. The first group that matches names their subject. */
const CAUSES: [name: string, pattern: RegExp][] = [
  ['file', aboutPath(/No such file|ENOENT|File does not exist/i)],
  ['host', /(?:resolve host:?|ENOTFOUND|EAI_AGAIN) '?([\w.-]+)/],
  [
    'machine',
    /(o space left|password authentication failed|local issuer certificate|ExpiredToken|publickey|Bad credentials)/,
  ],
  ['access', aboutPath(/Permission denied|EACCES/i)],
  [
    'port',
    /^(?=.*(?:refused|Failed to connect|Couldn't connect)).*(?:port[ =]|\.\d{1,3}:|localhost:|\|:|::1\]?:)(\d{2,5})\b/i,
  ],
];
/** `other` is a module of the project's own. */
const MISSING_CODE = ['missing-program', 'missing-module', 'missing-build', 'other'];
const MAY_NAME_CAUSE =
  /no module|cannot|not found|no such|not exist|ENOENT|denied|refused|connect|resolve|ENOTFOUND|EAI_|space left|authent|certif|expired|credent/i;
const TIMED_OUT = /^\W{0,3}(?:(?:the )?command )?timed out\b/i;

/** The missing module, program or file, forbidden path, unknown host, closed port or refused login that an output ends on. */
export function causeOf(lines: string[], folder: string): string | undefined {
  for (const line of lines
    .filter((text) => MAY_NAME_CAUSE.test(text))
    .slice(-4)
    .reverse()) {
    const [known] = knownFailures(line);
    // An install brings a whole package, but each of the project's own submodules is missing by itself.
    if (known && MISSING_CODE.includes(known.kind))
      return known.phrase.includes(`${known.name}.`) ? known.phrase : known.id;
    for (const [name, pattern] of CAUSES) {
      const match = pattern.exec(line);
      if (match) return `${name} ${(match[1] ?? match[2])?.replace(`${folder}/`, '').replace(/^\.\//, '')}`;
    }
  }
  return undefined;
}

/** Agents say so above or below whatever the command had printed by then. */
export function hasTimedOut(lines: string[]): boolean {
  return [lines[0], lines.at(-1)].some((line) => TIMED_OUT.test(line ?? ''));
}

/** `pending` says in so many words that it is not over. What is `unreachable` may be starting, or may be dead. */
export const READINESS = ['pending', 'unreachable'] as const;

const PENDING =
  /^(?!.*(?:migrat|assert|not found|not exist|undefined|\d failure|\b0 pending|pending:? 0\b|error TS|(?:key|type|name|value|attribute)error)).*\b(?:pending|queued|in[ _]progress|starting up|is (?:loading|starting)|activating|waiting to start|not (?:yet )?(?:ready|finished)|(?:still|stat(?:us|e)\W{1,3}) ?running)\b/i;
const UNREACHABLE =
  /connection (?:refused|reset|timed out)|no route to host|ECONN|(?:failed to|could ?n[o']t) connect|empty reply|\b(?:429|50[234])\b|rate limit|unavailable|could not get lock|try again later/i;

const LASTING =
  /command not found|no rule to make|missing script|syntax ?error|no (?:shell|task) found|bad credentials|unauthorized|error: 401|(?:invalid|unknown|unrecognized) (?:argument|option|param|revision)/i;

/** The call itself is wrong, or is not allowed. */
export function isLasting(lines: string[]): boolean {
  return lines.slice(-8).some((line) => LASTING.test(line));
}

export function readinessOf(lines: string[]): (typeof READINESS)[number] | undefined {
  const closing = lines.slice(-8);
  if (closing.some((line) => PENDING.test(line))) return 'pending';
  return closing.some((line) => UNREACHABLE.test(line)) ? 'unreachable' : undefined;
}
