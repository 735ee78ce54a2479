import { isStandIn, type Secret } from './secret.ts';

const TOKEN_SHAPES = [
  /gh[pousr]_[A-Za-z0-9]{20}[A-Za-z0-9]*/,
  /github_pat_\w{20,}/,
  /gl(?:pat|rt|dt|ptt)-[\w-]{16}[\w-]*/,
  /sk-(?:ant-|proj-|or-|svcacct-|(?=[\w-]{0,40}[A-Z\d]))[\w-]{16}[\w-]*/,
  /[sr]k_(?:live|test)_[A-Za-z0-9]{10}[A-Za-z0-9]*/,
  /whsec_[A-Za-z0-9]{16}[A-Za-z0-9]*/,
  /x(?:ox[a-z]|app)-[A-Za-z0-9-]{10}[A-Za-z0-9-]*/,
  /(?:AKIA|ASIA)[A-Z0-9]{16}/,
  /AIza[\w-]{30}[\w-]*/,
  /ya29\.[\w.-]{20}[\w.-]*/,
  /GOCSPX-[\w-]{20}[\w-]*/,
  /(?:npm|hf|gsk|dop_v1|shpat|lin_api)_[A-Za-z0-9]{30}[A-Za-z0-9]*/,
  /xai-[A-Za-z0-9]{30}[A-Za-z0-9]*/,
  /(?:pypi-AgE|dckr_pat_|hvs\.|AGE-SECRET-KEY-)[\w-]{20}[\w-]*/,
  /SG\.[\w-]{16,64}\.[\w-]{16}[\w-]*/,
];

/**
 * Secrets that their own shape or setting gives away. Where a pattern has a group, that is the secret.
 * Each stays linear: a run of unbounded length either ends the pattern or can be entered only at its start.
 */
const SHAPES: readonly [kind: string, pattern: RegExp][] = [
  [
    'a private key',
    /-----BEGIN [A-Z0-9 ]{0,40}PRIVATE KEY[A-Z ]{0,10}-----[\s\S]*?(?:-----END [A-Z0-9 ]{0,60}-----|$)/dg,
  ],
  ['a token', new RegExp(`(?:(?<![\\w-])|(?<=\\\\n))(?:${TOKEN_SHAPES.map(({ source }) => source).join('|')})`, 'dg')],
  ['a JWT', /(?<![\w-])eyJ[\w-]{8}[\w-]*\.[\w-]+\.[\w-]*/dg],
  ['a URL with credentials', /:\/\/[^\s/:]{0,128}:(?!\d{1,5}[?#"',])([^\s/]{1,512})@/dg],
  ['a URL with credentials', /:\/\/([\w-]{20,512})@/dg],
  ['a webhook URL', /(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]{16}[\w/-]*)/dg],
  ['a signed URL', /[?&](?:sig|signature|x-amz-signature|key)=([\w%+/=-]{16}[\w%+/=-]*)/dgi],
  ['a credential', /authorization\\?["']?[ \t]?[:=][ \t]{0,4}\\?["']?(?:bearer|basic|token|apikey) ([^\s"'`\\]+)/dgi],
  ['a token', /\bbearer (?=[\w.~+/-]{0,40}\d)([\w.~+/=-]{12}[\w.~+/=-]*)/dgi],
  ['a cookie', /(?:\bcookie\\?["']?[ \t]?[:=]|--cookie[ =])[ \t]{0,4}\\?["']?[\w.-]{1,80}=([^\n"'`]+)/dgi],
  ['a cookie', /\bcurl [^\n]{0,200}?(?<= )-b ["']?[\w.-]{1,80}=([^\n"'`]+)/dg],
  ['a password', /\bcurl [^\n]{0,200}?(?<= )(?:-u|--user)[ =]?["']?[^\s:]{1,80}:([^\s"'`]+)/dg],
  ['a password', /\b(?:mysql|mariadb)[a-z]{0,8} [^\n|;&]{0,200}?(?<= )-p["']?([^\s"'`]+)/dg],
  ['a password', /\b(?:sshpass|(?:docker|podman|az) login) [^\n|;&]{0,200}?(?<= )-p ?["']?([^\s"'`]+)/dg],
  ['a password', /\bredis-cli [^\n|;&]{0,200}?(?<= )-a ["']?([^\s"'`]+)/dg],
  ['a password', /\b(?:identified by|with password) ["']([^\n"']+)/dgi],
  ['a password', /\bpass(?:word|phrase) (?:is )?["'`]?(?=[^\s"'`]{0,40}\d)([^\s"'`]{6}[^\s"'`]*)/dgi],
];

export function findShapedSecrets(text: string): Secret[] {
  const secrets: Secret[] = [];
  for (const [kind, pattern] of SHAPES) {
    for (const match of text.matchAll(pattern)) {
      const [start = 0, end = 0] = match.indices?.at(-1) ?? [];
      if (!isStandIn(text.slice(start, end))) secrets.push({ start, end, kind });
    }
  }
  return secrets;
}
