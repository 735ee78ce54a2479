import { looksGenerated } from './randomness.ts';

/** Where a secret lies in some text. */
export interface Secret {
  start: number;
  end: number;
  /** With its article, to be read in a sentence: "a token". */
  kind: string;
}

const REFERENCE =
  /^(?:\\?\$(?:[{(]|\w+(?:$|[^\w$!#%^*]))|%\w+%|(?:process\.env|os\.environ|os\.getenv|env|secrets)\b[.[(])/i;
const BLANK =
  /^(?:[<{[]|\([a-z]+(?:\)|$)|[$*.…x_-]+$|[\w-]{1,8}(?:\.{3}|…|\*{3,})$|your[-_]\D*$|(?:dummy|fake|placeholder|replace[-_]?me)\W?$)/i;
/** What settings and error messages say after a secret's name. */
const PLAIN_VALUE =
  /^(?:true|false|yes|no|on|off|null|nil|none|undefined|string|str|required|redacted|read|write|basic|token|flag|option|not|invalid|expired|missing|unbound|unset|failed|passed|[01])?[).,;]{0,2}$/i;

/** A reference to a secret or a blank to fill in, as opposed to the secret itself. `opener` is the character before it. */
export function isStandIn(value: string, opener?: string): boolean {
  const start = value.slice(0, 80);
  const variable = /^\$(\w+)/.exec(start)?.[1];
  // Single quotes make a `$` literal, though people do write `'$DB_PASS'` for a variable.
  if (variable && /[a-z]/.test(variable) && (opener === "'" || looksGenerated(variable))) return false;
  return REFERENCE.test(start) || BLANK.test(start) || PLAIN_VALUE.test(start);
}
