import { looksChosen, looksGenerated } from './randomness.ts';
import type { Secret } from './secret.ts';

/** Between spaces, quotes, brackets and separators. A `\n` written out is a separator too. */
const VALUE = /\\[nrt]|([\w+/.~!#$%&?^*@\\-]{9}[\w+/.~!#$%&?^*@\\-]*(?:={1,2}(?![\w"'$]))?)/g;
const PIECE = /[A-Za-z\d]{10}[A-Za-z\d]*/g;
const CONTEXT_LENGTH = 100;
/** The longest random part that `mkdtemp` and `mktemp` give a folder. */
const MAX_RANDOM_NAME = 10;

/** What follows `https:` or `localhost:`. */
const URL_REST = /^(?:\/|\d{2,5})\//;
const PATH = /^(?:[.~]{0,2}|\$\w+)[/\\](?:[a-z_.-]{2,}|[A-Z][a-z]{2,})[/\\]|^\.{1,2}\/|^[a-z_.@-]{3,}[/\\]/;
/** A path that may go on after a space. */
const OPEN_PATH = /[/\\][^/\\"'`;|]+ $/;
const FILE_OR_HOST = /\.(?:[a-z]{1,5}|[a-z]{1,3}\d{1,2})$/;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** Ids that say what they are. */
const KNOWN_ID = new RegExp(
  [
    /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/, // a UUID
    /^sha\d{1,3}-/, // a package's integrity
    /(?:^|\+)0x[\dA-Fa-f]{1,40}$/, // an address
    /^(?:toolu|call|msg|req|resp|run|cus|price|prod|acct|evt|dpl|prj)_/, // an API's object
    /^(?:i|ami|vol|sg|vpc|subnet|snap|eni)-[\da-f]{8,17}$/, // a cloud resource
    /-[\da-z]{8,10}-[\da-z]{5}$/, // a pod
    /[.+-]g?[\da-f]{7,16}(?:$|[.-])/, // a build's or version's hash
    /^[\da-f]{7,40}(?:\.{2,3}[\da-f]{7,40}|[~^]\d*)$/, // commits
    /^[0-7][\dA-HJKMNP-TV-Z]{25}$/, // a ULID
    /^(?:GHSA|CVE)-|(?:^_?|\.)_Z[A-Z\d]/, // an advisory, a mangled symbol
    /^-[A-Z][\w.-]*[a-z]{4}/, // a compiler's or a JVM's option
  ]
    .map(({ source }) => source)
    .join('|'),
);
/** The words just before a value that call it an id. */
const NAMED_ID =
  /(?:^|[^a-z])(?:(?:request|session|trace|commit|build|job|run|user|client)?ids?|sha\d*|md5|hash|digest|checksum|integrity|commit|rev(?:ision)?|version|tag|etag|fingerprint|h1|ssh-(?:rsa|ed25519)|base64,)(?:_[a-z]+)?["'`]?[ :=]{0,3}["'`]?$/i;
const DOCUMENT_LINK = /(?:\/d\/|\/folders\/|\?v=|gist\.github\.com\/[\w-]+\/)$/;
/** A hash and a key in hex look alike, so the rest of the line decides. */
const HASH = /^(?:[\da-f]{32}|[\da-f]{40}|[\da-f]{64}|[\da-f]{128})$/;
const ABOUT_HASHES =
  /(?:^|[^a-z])(?:git(?! config)|gh|hg|jj|(?:docker|podman) (?!run|login|compose|build)[a-z]+(?: -\S+)* $|containers?|images?|layer|commits?|sha\d*(?:sum)?|md5(?:sum)?|hash(?:es)?|digest|checksums?|rev(?:ision)?s?|refs?|head|object|tree|blob|checkout|merge|base|pin(?:ned)?)(?![a-z])/i;
const VARIABLE = /\b[A-Z][A-Z\d_]*(?<!ID)=["']?$/;
const BEFORE_KEY = /(?:key|token|secret|auth|login|licen[sc]e|bearer|password)["']?[ :=]{1,3}["']?$/i;

/** Whatever its name or place, a value that looks generated is a secret, unless it is a path or a known kind of id. */
export function findGeneratedSecrets(text: string): Secret[] {
  const secrets: Secret[] = [];
  for (const { 1: written, index } of text.matchAll(VALUE)) {
    if (!written) continue;
    const value = written.replace(/(?:\\n|[.*?\\]){1,4}$/, '');
    if (isRestOfPath(value) && OPEN_PATH.test(lineBefore(text, index))) continue;
    const isKey = UUID.test(value) && [BEFORE_KEY, VARIABLE].some((lead) => lead.test(lineBefore(text, index)));
    for (const [from, to] of isKey ? [[0, value.length] as const] : generatedParts(value)) {
      const [start, end] = [index + from, index + to];
      if (isId(text, start, end)) continue;
      secrets.push({ start, end, kind: 'a value that looks generated' });
    }
  }
  return secrets;
}

function generatedParts(value: string): [from: number, to: number][] {
  const start = value.slice(0, 200);
  const isUrl = URL_REST.test(start);
  if (!isUrl && KNOWN_ID.test(start)) return [];
  const isPlace = isUrl || PATH.test(start) || FILE_OR_HOST.test(value.slice(-8));
  if (!isPlace && isOneValue(start) && looksGenerated(value)) return [[0, value.length]];
  const pieces = [...value.matchAll(PIECE)].flatMap(({ 0: piece, index }): [number, number][] => {
    const end = index + piece.length;
    // Of a place, only what stands before a host, or a long step of a URL, may be a credential.
    const isStep = isUrl && piece.length >= 20 && value[index - 1] === '/' && value[end] !== '.';
    return (!isPlace || isStep || value[end] === '@') && looksGenerated(piece) ? [[index, end]] : [];
  });
  // What follows a key's prefix is all key, though its shorter pieces cannot be judged.
  return isPlace ? pieces : pieces.slice(0, 1).map(([from]) => [from, value.length]);
}

/** A space cuts a path short of its root: `/tmp/my test 2eD5BF/project` leaves `2eD5BF/project`. */
function isRestOfPath(value: string): boolean {
  const [first = '', ...steps] = value.split(/[/\\]/);
  const isName = (step: string): boolean =>
    step.replace(/^[a-z]+[._-]/, '').length <= MAX_RANDOM_NAME || looksChosen(step);
  return steps.some(looksChosen) && [first, ...steps].every(isName);
}

/** As opposed to an option, a name made of several words, a version, or a list. */
function isOneValue(value: string): boolean {
  if (/^--|\\|(?:^|[_.@-])[a-z]{3,}[_.@-]/.test(value)) return false;
  return /^[\w-]+$/.test(value) || (/[a-z]/.test(value) && /[A-Z]/.test(value));
}

function isId(text: string, start: number, end: number): boolean {
  const before = lineBefore(text, start);
  if (BEFORE_KEY.test(before)) return false;
  if (NAMED_ID.test(before) || DOCUMENT_LINK.test(before)) return true;
  const value = text.slice(start, end);
  if (!HASH.test(value)) return false;
  const variable = VARIABLE.exec(before)?.[0];
  if (variable) return ABOUT_HASHES.test(variable);
  // `name@commit`, a commit in a URL, or a line that `sha256sum` or `git log` printed.
  const isListed = before.trim() === '' && /^(?: [ *]?|\t)\S/.test(text.slice(end, end + 3));
  return isListed || ABOUT_HASHES.test(before) || (value.length === 40 && /[@#/]$/.test(before));
}

function lineBefore(text: string, position: number): string {
  const before = text.slice(Math.max(position - CONTEXT_LENGTH, 0), position);
  return before.slice(before.lastIndexOf('\n') + 1);
}
