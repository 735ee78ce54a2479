import { isStandIn, type Secret } from './secret.ts';

/** The word that ends a name, and what joins the name to its value. The name's start is found by looking back. */
const ENDING =
  /(?:pass(?:word|wd|phrase)?|pwd?|secret|token|key(?:_base)?|credentials?|auth)(\\?["'*]{0,2}[ \t]{0,8}(?::=|=>|[:=](?![:=]))[ \t]{0,8}| )/gi;
/** Bounded, because a value that turns out to be harmless may be read again from the next name within it. */
const VALUE = /\\?"((?:\\"(?![,}\s])|[^"\n]){0,256})|'([^'\n]{0,256})|`([^`\n]{0,256})|([^\s"'`]{0,256})/dy;
const MAX_VALUE_LENGTH = 256;
const MAX_NAME_LENGTH = 80;

const SECRET_NAME = new RegExp(
  [
    'pass(?:word|wd|phrase)',
    'secret(?:_key_base)?',
    '(?:^|_|auth|access|api)token',
    '(?:api|access|private|secret|signing|encryption|master|account|license|auth|client|app)_?key',
    '_(?:pass|pwd?|auth|credentials?)',
  ]
    .map((ending) => `${ending}$`)
    .join('|'),
);
/** Names that end as a secret's does, and hold none. */
const HARMLESS_NAME = /(?:^|_)(?:nopasswd|proxy_pass|(?:eos|bos|pad|unk|page|next|cancellation)_token)$/;

/** Secrets that only their name gives away: `DB_PASS=…`, `"apiKey": "…"`, `--password …`. */
export function findAssignedSecrets(text: string): Secret[] {
  const secrets: Secret[] = [];
  ENDING.lastIndex = 0;
  for (let match = ENDING.exec(text); match; match = ENDING.exec(text)) {
    const joint = match[1] ?? '';
    const name = nameBefore(text, ENDING.lastIndex - joint.length);
    if (joint === ' ' && !name.startsWith('--')) continue;
    const isNamed = isSecretName(name);
    if (!isNamed && !/_KEY$|^(?:pass|pwd)$/.test(name)) continue;

    VALUE.lastIndex = ENDING.lastIndex;
    const [start = 0, end = 0] = VALUE.exec(text)?.indices?.findLast(Boolean) ?? [];
    const value = text.slice(start, end);
    const isQuoted = start > ENDING.lastIndex;
    // An apostrophe or a backtick straight after `=` may close the quotation that the name stands in.
    if (isStandIn(value) || (isQuoted && /^[\s.,)]/.test(value)) || (joint === ' ' && /^[-|&;>]/.test(value))) continue;
    const isProse = !isQuoted && readsAsProse(name, joint, text[end] === ' ');
    if (isNamed && !isProse ? isPath(value) : !looksRandom(value)) continue;
    ENDING.lastIndex = value.length < MAX_VALUE_LENGTH ? end : endOfLine(text, end);
    secrets.push({ start, end: ENDING.lastIndex, kind: `a value for ${name.slice(-40).replace(/^-+/, '')}` });
  }
  return secrets;
}

function endOfLine(text: string, from: number): number {
  const newline = text.indexOf('\n', from);
  return newline < 0 ? text.length : newline;
}

function nameBefore(text: string, end: number): string {
  let start = end;
  while (start > 0 && end - start < MAX_NAME_LENGTH && /[\w.-]/.test(text.charAt(start - 1))) start--;
  return text.slice(start, end);
}

function isSecretName(name: string): boolean {
  const words = name
    .replace(/^-+/, '')
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/[.-]/g, '_')
    .toLowerCase();
  return SECRET_NAME.test(words) && !HARMLESS_NAME.test(words) && !words.startsWith('no_');
}

/** "Unexpected token: name", "password: command not found", "the --token flag". */
function readsAsProse(name: string, joint: string, goesOn: boolean): boolean {
  if (joint === ' ') return goesOn && !/pass/.test(name);
  return joint.includes(':') && (/^token$/i.test(name) || (goesOn && /^[A-Za-z][a-z]+$/.test(name)));
}

function isPath(value: string): boolean {
  return /^(?:~|\.{1,2})\/|^\/(?:[a-z]{2,12}\/)/.test(value);
}

function looksRandom(value: string): boolean {
  const start = value.slice(0, 80);
  return start.length >= 7 && /\d/.test(start) && /[a-z]/i.test(start) && !isPath(start);
}
