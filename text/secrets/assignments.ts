import { kindOfName, NAME_ENDING, type NameKind, nameBefore } from './names.ts';
import { isStandIn, type Secret } from './secret.ts';

/** Quotes, brackets and Markdown that close around a name. */
const CLOSE = /\\?["'`*\]]{0,2}/.source;
/** `<password>…`, and the `value` that follows a `name` in XML and YAML. */
const MARKUP = />(?=[^\s<]{1,256}<\/)|["']? value=|["']?\r?\n {0,40}value: /.source;
const ASSIGNS = /[ \t]{0,40}(?::=|=>|[:=](?![:=]))(?:\*\*(?= ))?[ \t]{0,8}/.source;
/** A sentence, a table, a command's arguments, or a value on the next line. */
const MENTIONS = /:\r?\n {1,40}| is:? | to | {1,40}\| {1,8}| /.source;
const NAMED = new RegExp(`${NAME_ENDING}(${MARKUP}|${CLOSE}(?:(${MENTIONS})(?![ :=])|${ASSIGNS}))`, 'gi');
/** Bounded, because a value that turns out to be harmless may be read again from the next name within it. */
const VALUE = /\\?"((?:\\"(?![,}\s])|[^"\n]){0,256})|'([^'\n]{0,256})|`([^`\n]{0,256})|((?:(?!<\/)[^\s"'`]){0,256})/dy;
const MAX_VALUE_LENGTH = 256;

const PATH = /^(?:~|\.{1,2})\/|^\/[a-z]{2,12}\/(?![A-Za-z\d+/]{24})|^[\w./-]*\.(?:json|pem|key|txt|ya?ml|env|local)$/;
const CODE =
  /^[a-z_][a-z_.]*\[$|^[a-z_][\w.]*\((?:\)|$|[a-z_.]+[,)])|^(?:config|self|this|settings|args|options)\.[a-z_.]+[;,)]?$/i;

interface Assignment {
  name: string;
  kind: NameKind;
  joint: string;
  /** The joint only hints that a value follows. */
  isMention: boolean;
  value: string;
  isQuoted: boolean;
  /** More words follow the value. */
  goesOn: boolean;
}

/** Secrets that only their name gives away: `DB_PASS=…`, `"apiKey": "…"`, `--password …`, "the token is …". */
export function findAssignedSecrets(text: string): Secret[] {
  const secrets: Secret[] = [];
  NAMED.lastIndex = 0;
  for (let match = NAMED.exec(text); match; match = NAMED.exec(text)) {
    const [, joint = '', mention] = match;
    const nameEnd = NAMED.lastIndex - joint.length;
    const name = nameBefore(text, nameEnd);
    const kind = kindOfName(name);
    // `/etc/passwd:12` is a place in a file.
    if (!kind || (joint === ':' && text[nameEnd - name.length - 1] === '/')) continue;

    VALUE.lastIndex = NAMED.lastIndex;
    const [start = 0, end = 0] = VALUE.exec(text)?.indices?.findLast(Boolean) ?? [];
    const value = text.slice(start, end);
    const isQuoted = start > NAMED.lastIndex;
    const isMention = mention !== undefined;
    if (isStandIn(value, text[start - 1])) continue;
    if (!holdsSecret({ name, kind, joint, isMention, value, isQuoted, goesOn: text[end] === ' ' })) continue;
    NAMED.lastIndex = value.length < MAX_VALUE_LENGTH ? end : endOfLine(text, end);
    secrets.push({ start, end: NAMED.lastIndex, kind: `a value for ${name.slice(-40).replace(/^-+/, '')}` });
  }
  return secrets;
}

function holdsSecret(assignment: Assignment): boolean {
  const { name, kind, joint, isMention, value, isQuoted, goesOn } = assignment;
  const start = value.slice(0, 80);
  if (PATH.test(start)) return false;
  // An apostrophe or a backtick straight after `=` may close the quotation that the name stands in.
  if (isQuoted ? /^[\s.,)]/.test(start) : CODE.test(start)) return false;
  if (joint === ' ' && name.startsWith('--')) {
    const isArgument = kind === 'password' || (kind === 'secret' && (isQuoted || !goesOn));
    return !/^(?:[-|&;>]|id=)/.test(start) && (isArgument || looksRandom(start));
  }
  if (isMention) return isMentionedSecret(assignment);
  // Test runners print "PASS: name" and "pass=12".
  if (/^pass$/i.test(name)) return joint.includes('=') ? /[a-z]/i.test(start) : name !== 'PASS' && looksRandom(start);
  // "Unexpected token: name", "password: command not found".
  const isProse = !isQuoted && joint.includes(':') && (/^token$/i.test(name) || (goesOn && /^[a-z ]+$/i.test(name)));
  return (kind !== 'doubtful' && !isProse) || looksRandom(start);
}

/** Most words after "password" or "token" are only the rest of the sentence. */
function isMentionedSecret({ name, kind, value, isQuoted }: Assignment): boolean {
  const start = value.slice(0, 80);
  // A digest, a URL, a path, a variable's name or the next key.
  if (/^sha\d|:\/\/|^[\w.-]+\/[a-z._-]+(?:\/|$)|^[A-Z_]+$|:$/.test(start) || /^pass$/i.test(name)) return false;
  if (kind !== 'password') return looksRandom(start) && /[A-Za-z\d]{12}/.test(start);
  return (isQuoted && /^pass(?:word|phrase)$/i.test(name)) || (start.length >= 6 && /^\S*\d\S*$/.test(start));
}

function endOfLine(text: string, from: number): number {
  const newline = text.indexOf('\n', from);
  return newline < 0 ? text.length : newline;
}

function looksRandom(value: string): boolean {
  return value.length >= 7 && /^\S*\d/.test(value) && /[a-z]/i.test(value);
}
