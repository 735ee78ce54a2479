import { isStandIn, type Secret } from './secret.ts';

const TOKEN_SHAPES = [
  /gh[pousr]_[A-Za-z0-9]{16}[A-Za-z0-9]*/,
  /github_pat_\w{20,}/,
  /gl(?:pat|rt|dt|ptt)-[\w-]{16}[\w-]*/,
  /sk-(?:ant-|proj-|or-|svcacct-|live-|test-|(?=[\w-]{0,20}[A-Za-z\d]{16}))[\w-]{12}[\w-]*/,
  /[sr]k_(?:live|test)_[A-Za-z0-9]{10}[A-Za-z0-9]*/,
  /whsec_[A-Za-z0-9]{16}[A-Za-z0-9]*/,
  /x(?:ox[a-z]|app)-[A-Za-z0-9-]{10}[A-Za-z0-9-]*/,
  /(?:AKIA|ASIA)[A-Z0-9]{16}/,
  /AIza[\w-]{30}[\w-]*/,
  /ya29\.[\w.-]{20}[\w.-]*/,
  /GOCSPX-[\w-]{20}[\w-]*/,
  /(?:npm|hf|gsk|do[opr]_v1|shp(?:at|ss)|lin_api|sbp|glsa|r8|ntn|secret)_[A-Za-z0-9]{30}\w*/,
  /(?:xai-|pplx-|PMAK-|ATATT|dp\.[a-z]{2}\.(?:[a-z]{1,20}\.)?)[A-Za-z0-9]{20}[\w=-]*/,
  /(?:SK|dapi|key-)[0-9a-f]{32}\b/,
  /(?:bot)?\d{8,10}:AA[\w-]{30}[\w-]*/,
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
  ['a private key', /^Private-Lines: \d+\s+([\w+/=\r\n]+)/dgm],
  [
    'a token',
    new RegExp(
      `(?:(?<![A-Za-z0-9-])|(?<=\\\\n|%[0-9A-F]{2}))(?:${TOKEN_SHAPES.map(({ source }) => source).join('|')})`,
      'dg',
    ),
  ],
  ['a JWT', /(?<![\w-])eyJ[\w-]{8}[\w-]*\.[\w-]+\.[\w-]*/dg],
  ['a URL with credentials', /:\/\/[^\s/:]{0,128}:(?!\d{1,5}[?#"',])([^\s/]{1,512})@/dg],
  [
    'a URL with credentials',
    /:\/\/[\w.-]{1,64}:(?!\d{1,5}\/)([^\s/]{1,64}\/[^\s@]{1,64})@(?=[\w.-]{1,253}(?:[:/\s]|$))/dg,
  ],
  ['a URL with credentials', /:([^\s:]{1,128})@(?:tcp|unix)\(/dg],
  ['a URL with credentials', /:\/\/([\w-]{20,512})@/dg],
  ['a webhook URL', /(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]{16}[\w/-]*)/dg],
  ['a signed URL', /[?&](?:sig|signature|x-amz-signature|key)=([\w%+/=-]{16}[\w%+/=-]*)/dgi],
  [
    'a credential',
    /authorization\\?["']?[ \t]?[:=][ \t]{0,4}\\?["']?(?:bearer|basic|token|apikey) {1,4}([^\s"'`\\]+)/dgi,
  ],
  ['a token', /\bbearer (?=[\w.~+/-]{0,40}\d|\w{20})([\w.~+/=-]{12}[\w.~+/=-]*)/dgi],
  ['a cookie', /(?:\bcookie\\?["']?[ \t]?[:=]|--cookie[ =])[ \t]{0,4}\\?["']?[\w.-]{1,80}=([^\n"'`]+)/dgi],
  [
    'a password',
    /\b(?:identified (?:with \w{1,40} )?by|(?:with|encrypted|login|(?:role|user) \S{1,80}) password) ["']([^\n"']+)/dgi,
  ],
  ['a password', /(?: -pass(?:in|out)? pass:| -(?:store|key)pass |\blogin \S{1,80} password )["']?([^\s"'`]+)/dg],
  [
    'a password',
    /\b(?:echo|printf) (?:-n )?["']?([^\n"'|]{1,256}?)["']? ?\| ?(?:sudo -S|(?:sudo )?chpasswd|[^\n|]{0,200}(?:--password-stdin|--with-token| secrets? (?:put|set|create|versions add)))/dg,
  ],
  ['a password', /\b(?:echo|printf) (?:-n )?["']?[\w.@-]{1,64}:([^\s"'|]{1,256})["']? ?\| ?base64(?! -[dD-])/dg],
  // The last of a call's two strings, after the user's name.
  [
    'a password',
    /(?:auth(?:enticate)?|login|credentials?|getConnection)(?: ?= ?)?\((?:[^\n(),]{1,200}, ?)?\\?["'][\w.@-]{1,64}\\?["'], ?\\?["']([^\s"'\\]{1,128})\\?["']\)/dgi,
  ],
  ['a password', /(?:sudo -S [^\n<]{0,200}|--(?:password-stdin|with-token)[^\n<]{0,200})<<< ?["']?([^\s"'`]+)/dg],
  // A call that is given a secret's name, then its value.
  ['a password', /(?:pass(?:word)?|secret|token|api_?key)["'], ?["'](?=[^\s"']{0,64}\d)([^\s"']{6,128})["']\)/dgi],
  // Any program's user and password. A port has no letter, and a project's name seldom a digit.
  ['a password', / -[uU] \S{1,64} -[pP] ["']?(?=[^\s\d]{0,64}\d)([A-Za-z][^\s"'`:/]{7,64})(?![^\s"'`])/dg],
  // A line of `.pgpass`.
  ['a password', /(?<![\w.*:/-])[\w.*-]{1,253}:(?:[56]43\d|\*):[\w*-]{1,63}:[a-z_*][\w-]{0,62}:([^\s"'`]+)/dg],
  ['a token', /\b(?:setx|setenv|set -[gxU]{1,3}) \w{0,60}(?:TOKEN|SECRET|PASS(?:WORD)?|API_?KEY) ["']?([^\s"'`]+)/dg],
];

export function findShapedSecrets(text: string): Secret[] {
  const secrets: Secret[] = [];
  for (const [kind, pattern] of SHAPES) {
    for (const match of text.matchAll(pattern)) {
      const [start = 0, end = 0] = match.indices?.at(-1) ?? [];
      if (!isStandIn(text.slice(start, end), text[start - 1])) secrets.push({ start, end, kind });
    }
  }
  return secrets;
}
