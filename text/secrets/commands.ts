import { restOf, type Word, wordsFrom } from './command-words.ts';
import { isStandIn, type Secret } from './secret.ts';

/** Where a program takes a secret. */
interface Usage {
  /** The start of a word. The secret is the rest of that word, or else the next one. */
  option?: RegExp;
  /** The option alone asks for the secret, so the next word is something else. */
  isJoined?: boolean;
  /** The arguments just before it, joined by spaces. */
  after?: RegExp;
  /** Finds the secret in that word, as its group. */
  part?: RegExp;
}

/** Without a password, a long user name is itself a key. */
const USER_AND_PASSWORD = /^[^:]{0,200}:(.+)|^([\w-]{16,256}):$/ds;

const NAME_AND_VALUE = /^\w[\w.-]{0,80}=["']?([^"']+)/d;

/** Secrets that no name announces. An option such as `--password` is known for every program, by its name. */
const USAGES: readonly [programs: string, usage: Usage][] = [
  ['curl', { option: /^(?:-[sSfLkvigGIjnNOJ46#]{0,12}[uU]|--(?:proxy-)?user(?:=|$))/, part: USER_AND_PASSWORD }],
  ['curl', { option: /^-[sSfLkvigGIjnNOJ46#]{0,12}b/, part: /^[\w.-]{1,80}=(.+)/d }],
  ['curl', { option: /^(?:-E|--cert(?:=|$))/, part: /^[^:]{2,200}:(.+)/d }],
  ['[xw]l?freerdp3?', { option: /^\/p:/, isJoined: true }],
  ['https?|xhs?', { option: /^(?:-a|--auth(?:=|$))/, part: USER_AND_PASSWORD }],
  ['ab', { option: /^-[AP]/, part: USER_AND_PASSWORD }],
  ['etcdctl|skopeo|podman|buildah', { option: /^--(?:user|(?:src-|dest-)?creds)(?:=|$)/, part: /^\D[^:]*:(.+)/d }],
  ['lftp', { option: /^-u/, part: /^[^,]*,(.+)/d }],
  ['smbclient|rpcclient|smbget', { option: /^(?:-U|--user(?:=|$))/, part: /^[^%]*%(.+)/d }],
  ['(?:mysql|mariadb)[a-z-]{0,8}', { option: /^-[ABCcEfHNnqrstvX]{0,6}p/, isJoined: true }],
  ['7z[arz]?|rar|unrar', { option: /^-h?p/, isJoined: true }],
  ['sshpass', { after: /^-p$/ }],
  ['sshpass', { after: /^$/, part: /^-p(.+)/d }],
  [
    'mongo[a-z]{0,7}|user(?:add|mod)|twine|cqlsh|cypher-shell|[a-z]{2,8} login|az (?:sql|mysql|postgres)',
    { option: /^-p/ },
  ],
  ['security [a-z-]{1,20}-(?:keychain|password)', { option: /^-[pw]$/ }],
  ['sqlcmd|bcp|[io]sql|tsql|ipmitool|mosquitto_[ps]ub|security import', { option: /^-P/ }],
  ['zip|unzip', { option: /^-[a-zA-Z\d]{0,6}?P/ }],
  ['ssh-keygen', { option: /^-q?[NP]/ }],
  ['ldap[a-z]{3,7}', { option: /^-[xLZv]{0,5}w/ }],
  ['(?:redis|valkey)-cli', { option: /^(?:-a|--pass|auth|AUTH|requirepass)$/ }],
  ['redis-server', { option: /^--(?:requirepass|masterauth)$/ }],
  ['openssl (?:enc|aes[\\w-]{0,12}|dgst)', { option: /^-(?:k|K|hmac)$/ }],
  // Whatever is put into a store of secrets is one, under any name.
  ['gh secret set', { option: /^(?:-b|--body(?:=|$))/ }],
  ['create secret', { option: /^--from-literal(?:=|$)/, part: NAME_AND_VALUE }],
  ['secrets set|kv (?:put|patch)', { after: /^/, part: NAME_AND_VALUE }],
  ['user-secrets set', { after: /^[^-]\S*$/, part: /^([^-].*)/d }],
  [
    'keyvault secret set|secretsmanager [a-z-]{1,20}|ssm put-parameter',
    { option: /^--(?:value|secret-string)(?:=|$)/ },
  ],
  ['nuget (?:push|delete)|gem push', { option: /^(?:-k|-ApiKey)$/, part: /^([\w-]{20,})$/d }],
  ['sqlplus|sqlldr|rman|expdp|impdp', { after: /^/, part: /^(?:userid=)?\w{1,60}\/([^@/\s]+)(?:@|$| as )/d }],
  ['htpasswd', { after: /(?:^| )-[a-mB]{0,3}b[a-mB]{0,3} [^-]\S* \S+$|(?:^| )-B?(?:nB?b|bB?n)B? [^-]\S*$/ }],
  ['rabbitmqctl', { after: /(?:add_user|change_password|authenticate_user) \S+$/ }],
  [
    '(?:poetry|composer) config',
    { after: /(?:http-basic\.\S+ \S+|(?:-token|-oauth|bearer)\.\S+)$/, part: /^([^-].*)/d },
  ],
  ['bundle config', { after: /\w\.[a-z]{2,}\S*$/, part: /^[\w.@-]{1,200}:(?!\/\/)(.+)/d }],
  ['(?:vault|bao) (?:operator unseal|login)', { after: /^(?:-\S+(?: |$))*$/, part: /^([^-][^=]{15,}=*)$/d }],
  ['ConvertTo-SecureString', { after: /^$|-String$/, part: /^([^-].*)/d }],
  ['signtool', { option: /^[/-]p$/ }],
  ['snmp[a-z]{3,8}', { option: /^-[AX]/ }],
  ['net user', { after: /^\S+$/, part: /^([^/].*)/d }],
  ['mc alias set', { after: /^\S+ \S+ \S+$/ }],
];

const PROGRAM = new RegExp(
  `(?<![\\w.-])(?:${USAGES.map(([programs]) => programs).join('|')})(?:\\.exe)?(?=[ \\t])`,
  'g',
);
const NAMED_USAGES = USAGES.map(([programs, usage]) => [new RegExp(`^(?:${programs})(?:\\.exe)?$`), usage] as const);
const WORDS_LOOKED_BACK = 4;
/** A command may hold others, as `sh -c` does. Reading only so many at once keeps the time linear. */
const MAX_NESTING = 6;

/** Secrets that their place in a command gives away: `curl -su me:…`, `unzip -P …`. */
export function findCommandSecrets(text: string): Secret[] {
  const secrets: Secret[] = [];
  let openUntil: number[] = [];
  for (const { 0: program, index } of text.matchAll(PROGRAM)) {
    openUntil = openUntil.filter((end) => end > index);
    if (openUntil.length >= MAX_NESTING) continue;
    const words = wordsFrom(text, index + program.length).map((word) => restOf(word));
    const last = words.at(-1);
    if (last) openUntil.push(last.start + last.text.length);
    for (const [name, usage] of NAMED_USAGES) {
      if (!name.test(program)) continue;
      for (const { text: value, start } of valuesOf(words, usage)) {
        if (!isStandIn(value, text[start - 1])) secrets.push({ start, end: start + value.length, kind: 'a password' });
      }
    }
  }
  return secrets;
}

function valuesOf(words: readonly Word[], usage: Usage): Word[] {
  const values: Word[] = [];
  for (const [index, word] of words.entries()) {
    const value = usage.after ? follows(words, index, usage.after) && word : optionValue(word, words[index + 1], usage);
    if (!value || /^\d?[<>]/.test(value.text)) continue;
    const [from, to] = usage.part?.exec(value.text)?.indices?.findLast(Boolean) ?? [];
    if (from !== undefined) values.push(restOf({ ...value, text: value.text.slice(0, to) }, from));
    else if (!usage.part) values.push(value);
  }
  return values;
}

function follows(words: readonly Word[], index: number, before: RegExp): boolean {
  const previous = words.slice(Math.max(index - WORDS_LOOKED_BACK, 0), index);
  return before.test(previous.map(({ text }) => text.slice(0, 200)).join(' '));
}

function optionValue(word: Word, next: Word | undefined, { option, isJoined }: Usage): Word | undefined {
  const name = option?.exec(word.text)?.[0];
  if (name === undefined) return undefined;
  if (name !== word.text) return restOf(word, name.length);
  return isJoined || /^--?[a-z][a-z-]*$/i.test(next?.text ?? '') ? undefined : next;
}
