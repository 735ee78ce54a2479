const MAX_NAME_LENGTH = 80;

/** As in `DB_PASSWORD_PROD` and `client-key-data`. */
const SUFFIX = /[_-](?:prod|production|dev|staging|test|live|ci|value|id|data|b64|base64|\d{1,2})/.source;
/** The words that may end a secret's name. The name's start is found by looking back. */
export const NAME_ENDING = `(?:pass(?:word|wd|phrase)?|pwd?|secret|token|key(?:_base)?|credentials?|auth(?:orization)?|cookie|sess(?:ion)?_?id|salt|pepper|mnemonic|seed_?phrase|_pat|_sk)(?:${SUFFIX})?`;
const SUFFIXED = new RegExp(`${SUFFIX}$`);

const PASSWORD = /pass(?:word|wd|phrase)$|(?:_|^db|^ssh)(?:pass|pwd?)$/;
const SECRET =
  /secret(?:_key_base)?$|(?:^|_|auth|access|api)token$|(?:api|access|private|secret|signing|encryption|master|account|license|auth|client|app)_?key$|_(?:auth|credentials?|pat)$|(?:^|_)(?:mnemonic|seed_?phrase)$/;
const DOUBTFUL = /(?:token|cookie|sess(?:ion)?id|_(?:sk|salt|pepper))$|^(?:pass|pwd?|authorization|credentials?)$/;
const HARMLESS =
  /(?:^|_)(?:nopasswd|proxy_pass|tests_pass|(?:eos|bos|pad|unk|page|next|cancellation|max|num)_token|(?:cache|primary|foreign|sort|partition|public)_key)$|^no_/;

/** `doubtful`: it names a secret only when its value looks like one. */
export type NameKind = 'password' | 'secret' | 'doubtful';

/** The name that ends here. In prose a key's name has two words, as in "API key". */
export function nameBefore(text: string, end: number): string {
  let start = end;
  while (start > 0 && end - start < MAX_NAME_LENGTH && /[\w.-]/.test(text.charAt(start - 1))) start--;
  const name = text.slice(start, end);
  if (!/^key$/i.test(name)) return name;
  return (/\b(?:api|access|secret|license) $/i.exec(text.slice(Math.max(start - 9, 0), start))?.[0] ?? '') + name;
}

export function kindOfName(name: string): NameKind | undefined {
  const spelt = name
    .replace(/^-+/, '')
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/[. -]/g, '_')
    .toLowerCase();
  const words = spelt.replace(SUFFIXED, '');
  if (HARMLESS.test(words)) return undefined;
  const kind = PASSWORD.test(words) ? 'password' : SECRET.test(words) ? 'secret' : undefined;
  if (kind) return /_(?:id|data)$/.test(spelt) ? 'doubtful' : kind;
  return DOUBTFUL.test(words) || /_KEY(?:_[A-Z\d]+)?$/.test(name) ? 'doubtful' : undefined;
}
