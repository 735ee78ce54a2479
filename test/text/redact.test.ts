import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { findSecrets, redact } from '../../text/redact.ts';

// Put together here, so that no scanner takes this file for a leak.
const random = 'q7Lm2Xv9Rt4Kp8Zw3Nc6Hb1Jd5Fg0Ys7Ua2E';

test.for([
  [`ghp_${random}`, '@'],
  [`use sk-ant-api03-${random} here`, 'use @ here'],
  [`sk-${random}`, '@'],
  [`AKIA${random.toUpperCase().slice(0, 16)}`, '@'],
  [`xoxb-1234-${random}`, '@'],
  [`"one\\nghp_${random}"`, '"one\\n@"'],
  [`eyJ${random}.eyJ${random}.${random}`, '@'],
  [`-----BEGIN RSA ${'PRIVATE'} KEY-----\n${random}\n-----END RSA PRIVATE KEY-----\nafter`, '@\nafter'],
  [`-----BEGIN OPENSSH ${'PRIVATE'} KEY-----\n${random}`, '@'],
  ['postgres://app:p@ss@db:5432/app', 'postgres://app:@@db:5432/app'],
  ['redis://:hunter2@cache', 'redis://:@@cache'],
  [`https://${random}@example.com/a.git`, 'https://@@example.com/a.git'],
  ['DB_PASS=hunter make', 'DB_PASS=@ make'],
  ['export PGPASSWORD="two words"', 'export PGPASSWORD="@"'],
  ['AWS_SECRET_ACCESS_KEY = abc/def', 'AWS_SECRET_ACCESS_KEY = @'],
  [`STRIPE_KEY=${random}`, 'STRIPE_KEY=@'],
  ['{"apiKey": "abc", "user": "me"}', '{"apiKey": "@", "user": "me"}'],
  ['{\\"password\\": \\"abc\\"}', '{\\"password\\": \\"@"}'],
  ['password: swordfish', 'password: @'],
  ['Run `API_TOKEN=abc make`.', 'Run `API_TOKEN=@ make`.'],
  ['login --password swordfish --user me', 'login --password @ --user me'],
  [`deploy --token ${random} --prod`, 'deploy --token @ --prod'],
  ['//registry.example.com/:_authToken=abc', '//registry.example.com/:_authToken=@'],
  ["curl -H 'Authorization: Basic dXNlcjpw' url", "curl -H 'Authorization: Basic @' url"],
  ['Cookie: sid=abc; theme=dark', 'Cookie: sid=@'],
  ['curl -u me:swordfish url', 'curl -u me:@ url'],
  ['mysql -u root -pswordfish app', 'mysql -u root -p@ app'],
  ['sshpass -p swordfish ssh host', 'sshpass -p @ ssh host'],
  ['The password is hunter2 here', 'The password is @ here'],
  [`API key: ${random}`, 'API key: @'],
  [`The token is ${random} for now`, 'The token is @ for now'],
  ['Log in with password `swordfish`', 'Log in with password `@`'],
  ['Set `DB_PASS` to `hunter2`', 'Set `DB_PASS` to `@`'],
  ['**Password:** hunter2', '**Password:** @'],
  ['| password | hunter2 |', '| password | @ |'],
  ['<password>swordfish</password>', '<password>@</password>'],
  ['- name: DB_PASSWORD\n  value: swordfish', '- name: DB_PASSWORD\n  value: @'],
  ['os.environ["API_KEY"] = "abc"', 'os.environ["API_KEY"] = "@"'],
  ['password              = "abc"', 'password              = "@"'],
  [`aws configure set aws_secret_access_key ${random}`, 'aws configure set aws_secret_access_key @'],
  [`AWS_SECRET_ACCESS_KEY=/ab/${random}`, 'AWS_SECRET_ACCESS_KEY=@'],
  ['DB_PASSWORD_PROD=swordfish PASS=swordfish', 'DB_PASSWORD_PROD=@ PASS=@'],
  ['DB_PASS=my-secret-password', 'DB_PASS=@'],
  [`SESSION_COOKIE=${random} JSESSIONID=${random}`, 'SESSION_COOKIE=@ JSESSIONID=@'],
  [`Authorization: ${random}`, 'Authorization: @'],
  ['echo swordfish | docker login --password-stdin', 'echo @ | docker login --password-stdin'],
  ['machine example.com login me password swordfish', 'machine example.com login me password @'],
  ['postgres://app:a/b@db/app', 'postgres://app:@@db/app'],
  ['gh auth login --with-token <<< swordfish', 'gh auth login --with-token <<< @'],
  ['SESSION_SALT=k8Jq2mZx MNEMONIC="legal winner thank"', 'SESSION_SALT=@ MNEMONIC="@"'],
  ['setx API_TOKEN swordfish', 'setx API_TOKEN @'],
  [`MAILGUN=${random}\nSTRIPE_SK=abc1234`, 'MAILGUN=@\nSTRIPE_SK=@'],
  ['root:swordfish@tcp(db:3306)/app', 'root:@@tcp(db:3306)/app'],
  [`\u001b[1mghp_${random}\u001b[0m`, '@'],
  ['\u001b[33mpassword\u001b[0m: swordfish', 'password: @'],
  [`SECRET=${random.repeat(200)}\nnext`, 'SECRET=@\nnext'],
  ['curl -fsSu me:swordfish url', 'curl -fsSu me:@ url'],
  ['curl url \\\r\n  --user "me:two words"', 'curl url \\\r\n  --user "me:@"'],
  ["mysql -e 'select 1; select 2' -p'sword fish' app", "mysql -e 'select 1; select 2' -p'@' app"],
  ['docker exec mysql sh -c "mysql -pswordfish" && ls', 'docker exec mysql sh -c "mysql -p@" && ls'],
  ["Run `curl a`, as it's quick, then `unzip -P swordfish`.", "Run `curl a`, as it's quick, then `unzip -P @`."],
  ['{"command":"curl -u \\"me:swordfish\\" url"}', '{"command":"curl -u \\"me:@\\" url"}'],
  ['sshpass -p swordfish ssh -p 22 host', 'sshpass -p @ ssh -p 22 host'],
  ["PASSWORD='$swordfish' make", "PASSWORD='@' make"],
  [`./deploy live ${random}.`, './deploy live @.'],
  [`tool --with acme_live_${random}-x_9`, 'tool --with acme_live_@'],
])('a secret is taken out, and what is left passes: %s', ([text, expected]) => {
  expect(redact(text).replaceAll('[redacted]', '@')).toBe(expected);
  expect(findSecrets(redact(text))).toEqual([]);
});

test.for([
  'DB_PASS=$DB_PASS make',
  'export API_KEY=<your key>',
  'const token = process.env.TOKEN',
  'Set `DB_PASS=` in .env, then `make`',
  'SyntaxError: Unexpected token: punc',
  "Unexpected token '<'",
  'password: command not found',
  'Enter password:',
  'TEST=TestOAuth2RefreshTokenRotation PROFILE=Arm64ReleaseWithDebugSymbols LANG_SK=slovak',
  'REVISION=4e0ab6b5c67426a95a266de67522f42437d53c6c GIT_SHA_FULL=4e0ab6b5c67426a95a266de67522f42437d53c6c',
  "Access denied for user 'app' (using password: NO)",
  'GIT_COMMIT=4e0ab6b5c67426a95a266de67522f42437d53c6c make',
  'password authentication failed for user "app"',
  '--- PASS: TestLogin (0.01s)',
  'pass=12 fail=0 max_tokens=4096',
  'PWD=/home/me OLDPWD=/tmp',
  'SSH_PRIVATE_KEY=~/.ssh/id_ed25519',
  'ssh://git@example.com:22/a.git and http://localhost:3000/@me',
  'docker login --password-stdin; mkdir -p out; mysql -p app',
  'Pass the --token flag first, or the --password flag',
  '--- PASS: TestLogin2 (0.01s)',
  'GOOGLE_APPLICATION_CREDENTIALS=creds.json API_KEY=dummy OPENAI_API_KEY=sk-... CACHE_KEY=node20-linux',
  'password = getpass(); const apiKey = config.apiKey;',
  'GITHUB_TOKEN: unbound variable',
  'id-token: write',
  "password = settings['PASSWORD']",
  'PASSWORD_MIN_LENGTH=12 TOKEN_URL=https://example.com/oauth2/token SECRET_NAME=prod-db-1',
  'Authorization: Bearer TOKEN',
  'The token is in `.env.local`, and the password is `DB_PASS`',
  'pip install sk-learn-extra-package-2',
  'tests/test_auth:12: Unexpected token ILLEGAL2',
  'https://example.com:8443/pkg/a@1.0.0 and http://localhost:5173/node_modules/@scope/a',
  '\u001b[31mcoloured\u001b[0m',
  'task-runner-for-the-whole-project commit 4e0ab6b5c67426a95a266de67522f42437d53c6c',
  'git cherry-pick 4e0ab6b5c67426a95a266de67522f42437d53c6c && git diff 4e0ab6b5c674..a266de67522f',
  'uses: actions/checkout@4e0ab6b5c67426a95a266de67522f42437d53c6c',
  `docker pull app@sha256:${'4e0ab6b5c67426a9'.repeat(4)}; docker logs -f ${'4e0ab6b5c67426a9'.repeat(4)}`,
  `${'4e0ab6b5c67426a9'.repeat(4)}  app.tar.gz`,
  'claude --resume 7c9e6679-7425-40de-944b-e07fc1f90ae7',
  'kubectl logs api-7d9f8b6c5d-x2x9k; aws ec2 stop-instances --instance-ids i-0a1b2c3d4e5f67890',
  'cat /tmp/tmp.Xk3j9aLq2B dist/index-B3kX9aQ2zL.js C:\\Users\\me\\Xk3j9aLq2B7c target/debug/shop-1a2b3c4d5e6f7a8b',
  `"integrity": "sha512-${random}=="`,
  `See https://docs.example.com/document/d/${random}/edit`,
  'pytest -k test_utf8_to_utf16le XMLHttpRequest getElementsByTagNameNS X509v3KeyUsage i18nV2ApiClient',
  'java -Xmx2048m -XX:+UseG1GC -XX:MaxGCPauseMillis=200; gcc -DNDEBUG -march=x86-64-v3 -lSDL2_ttf',
  'date +%Y%m%dT%H%M%SZ; tar -xzvf a.tgz; rsync -avzHAXP a b; pip install torch==2.1.0+cu118',
  'CFLAGS=-O2 PYTHONDONTWRITEBYTECODE=1 TARGET=aarch64-unknown-linux-gnu k8s.io/api/core/v1beta1',
  'curl -sS -o out -u "$USER:$PASS" url; mysql -P3306 -p"$DB_PASS"; unzip -p a.zip b; ssh-keygen -N "" -f key',
  'mysql app; mkdir -pv out',
  'Run `mysql app`, then `mkdir -pv out`',
  'sshpass -e ssh -p 2222 host; sqlplus / as sysdba; vault login -method=oidc role=dev',
  "PASSWORD='$DB_PASS' make",
])('ordinary text is left alone: %s', (text) => {
  expect(redact(text)).toBe(text);
});

const drawn = (seed, length) =>
  createHash('sha512').update(`${seed}`).digest('base64').replace(/\W/g, '').slice(0, length);

test.for([
  '/tmp/unloop test §/project',
  'cd "/tmp/unloop test §/home/.unloop" && ls',
  '/Users/me/My Work §/src',
  '~/old builds/copy of-§/myApp2/v2',
  'C:\\Temp\\unloop test §\\project',
])('a path with spaces and a random folder is left alone: %s', (path) => {
  const paths = Array.from({ length: 3000 }, (_, seed) => path.replace('§', drawn(seed, [6, 8, 10][seed % 3])));
  expect(paths.filter((text) => redact(text) !== text)).toEqual([]);
});

test.for(['q7Lm2Xv9R/t4Kp8Zw3Nc/6Hb1Jd5Fg0', `${random}/project`])('a key with slashes is no path: %s', (key) => {
  expect(redact(`/usr/bin/deploy ${key}`)).toBe('/usr/bin/deploy [redacted]');
});

// A pattern that backtracks would never finish one of these.
test.for([
  'a',
  ' ',
  'eyJ',
  '://a:',
  'token=',
  'token: ',
  'pass="',
  'curl ',
  'sk-',
  '-----BEGIN ',
  'cookie: a',
  'bearer ',
  'echo ',
  'secret>',
  'A=1',
  'AB=a1',
  '--with-token ',
  'curl "',
  "mysql -p'",
  'zip $(',
  'q7Lm2Xv9Rt4K/',
  'q7Lm2Xv9Rt4K ',
])('a 5 MB line of %j is read to its end', (unit) => {
  const text = `${unit.repeat(5_000_000 / unit.length)}\n\nghp_${random}`;
  expect(redact(text).slice(-10)).toBe('[redacted]');
});
