import { dangerInName, RISKS, type Risk } from './dangers.ts';
import { holdsTools, inProject, type Place } from './folders.ts';

/** They look ordinary, but load code into every program, or choose an account, a cluster or a repository. */
const POWERFUL =
  /^(?:BASH_ENV$|GIT_(?!PAGER$|EDITOR$)|AWS_|AZURE_|CLOUDSDK_|KUBE|DOCKER_|SSH_|TF_|XDG_CONFIG)|SSL|TLS|CERT|AUTH|SECUR|SANDBOX|HOOK|VERIFY|CHECK/i;
const SEARCH_PATH = /^(?:\w*PATH|\w+_HOME|\w*ROOT|VIRTUAL_ENV)$/;
const SCRATCH = /^(?:TMPDIR|\w*CACHE(?:_DIR|_HOME)?|CARGO_TARGET_DIR)$/;
const PROJECT_FILE = /_(?:DIR|FILE|CONFIG|PROJECT|GEMFILE)$/;
const SERVICE = /(?:_URL|_URI|HOST)$|^no_proxy$/i;
const LOOPBACK = /^(?:[\w+]+:\/\/(?:[\w:]+@)?)?(?:localhost|127\.0\.0\.1)(?:[:/,][\w/:.,-]*)?$|^sqlite:\/*:memory:$/;
const SETTING =
  /^(?:CI|TZ|LANG|LC_\w+|TERM|DEBUG|DISPLAY|HEADLESS|(?:NO|FORCE)_COLOR|PYTHON(?:UNBUFFERED|UTF8|IOENCODING|HASHSEED|DONTWRITEBYTECODE)|GO(?:OS|ARCH|WORK|TOOLCHAIN|111MODULE)|CGO_ENABLED|RUST_(?:LOG|BACKTRACE)|RUSTUP_TOOLCHAIN|(?:PG)?PORT|TESTING)$|_(?:ENV|ENVIRONMENT|MODE|PROFILE|PORT|TIMEOUT|LEVEL|LOCALE|REGION|VERSION|WORKERS|THREADS|JOBS|BACKEND|PLATFORM|SETTINGS_MODULE|DEBUG|OFFLINE)$/;
/** Their values are flags or programs, so only these values are known. */
const OPTIONS = /^(?:NODE_OPTIONS|GOFLAGS|\w+_OPTS|JAVA_TOOL_OPTIONS|(?:GIT_)?(?:PAGER|EDITOR)|CC|CXX)$/;
const KNOWN_OPTION =
  /^(?:--max[-_]old[-_]space[-_]size=\d+|--experimental-[a-z-]+|--openssl-legacy-provider|-Xm[sx]\w+|-mod=\w+|-tags=[\w,]+|cat|true|gcc|g\+\+|clang(?:\+\+)?|)$/;
const AUTHOR = /^(?:GIT_(?:AUTHOR|COMMITTER)_(?:NAME|EMAIL)|user\.(?:name|email))$/;
const PROXY = /^(?:https?|all|no)_proxy$/i;

/** An empty value stands for unsetting it. */
export function riskOfVariable(name: string, value: string, place: Place): Risk | undefined {
  if (/^(?:NO|FORCE)_COLOR=\d?$|^NODE_ENV=production$/.test(`${name}=${value}`)) return undefined;
  if (AUTHOR.test(name)) return /[$`]/.test(value) ? RISKS.unknown : undefined;
  // Builds treat warnings as errors while it is set.
  if (name === 'CI' && !/^(?:1|true)$/.test(value)) return RISKS.unchecks;
  const danger = dangerInName(name) ?? (value.includes('/') ? undefined : dangerInName(value));
  return danger ?? (!POWERFUL.test(name) && isOrdinary(name, value, place) ? undefined : RISKS.unknown);
}

function isOrdinary(name: string, value: string, place: Place): boolean {
  if (OPTIONS.test(name)) return value.split(' ').every((option) => KNOWN_OPTION.test(option));
  if (SCRATCH.test(name)) return /^\/tmp(?:\/[\w-]+)*$/.test(value) || inProject(value, place) !== undefined;
  if (SEARCH_PATH.test(name)) return value.split(/[:;]/).every((folder) => holdsTools(folder, place));
  if (PROJECT_FILE.test(name)) return inProject(value, place) !== undefined && !value.includes(':');
  if (PROXY.test(name) && value === '') return true;
  if (SERVICE.test(name)) return LOOPBACK.test(value) && !dangerInName(value);
  return SETTING.test(name) && /^[\w.,:*/+-]*$/.test(value);
}
