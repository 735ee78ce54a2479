/** Where a secret lies in some text. */
export interface Secret {
  start: number;
  end: number;
  /** With its article, to be read in a sentence: "a token". */
  kind: string;
}

const STAND_IN =
  /^(?:[$<{[(]|%\w+%|\\\$|[*.…x_-]+$|(?:your|my)[-_]\D*$|(?:process\.env|os\.environ|os\.getenv|env|secrets)\b[.[(])/i;
const PLAIN_VALUE = /^(?:true|false|yes|no|on|off|null|nil|none|undefined|string|str|required|redacted|[01])?$/i;

/** A reference to a secret or a blank to fill in, as opposed to the secret itself. */
export function isStandIn(value: string): boolean {
  const start = value.slice(0, 80);
  return STAND_IN.test(start) || PLAIN_VALUE.test(start);
}
