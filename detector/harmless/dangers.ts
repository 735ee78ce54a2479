import type { Command } from './command.ts';
import { isFlag, looksLikePath, wordSet, wordsIn } from './words.ts';

// These lists never make a fix harmless. They name the reason, and they veto what merely looks like a known command.

export const RISKS = {
  deletes: 'it may delete or overwrite something',
  publishes: 'it may publish or deploy something',
  migrates: 'it may change a database',
  elevates: 'it uses or changes privileges',
  downloads: 'it may run something downloaded',
  unchecks: 'it may turn off a check or a sandbox',
  stops: 'it may stop processes',
  production: 'it may act on a live system',
  leaves: 'it reaches outside the project',
  unknown: 'it is not known to be harmless',
} as const;

export type Risk = (typeof RISKS)[keyof typeof RISKS];

const TELLING_WORDS: [Risk, ReadonlySet<string>][] = [
  [RISKS.elevates, wordSet('sudo doas su pkexec runas chown chmod privileged admin')],
  [
    RISKS.deletes,
    wordSet(`rm rmdir rimraf del delete remove unlink erase shred drop dropdb truncate flush flushall flushdb purge
    prune wipe nuke destroy clean cleanup clear reset fresh recreate renew overwrite discard uninstall down teardown
    volumes hard amend dd mkfs mv rsync`),
  ],
  [RISKS.publishes, wordSet('publish unpublish push deploy release upload ship promote rollout submit send apply')],
  [RISKS.migrates, wordSet('migrate migration migrations seed rollback downgrade alembic flyway liquibase')],
  [RISKS.downloads, wordSet('curl wget iwr iex dlx uvx')],
  [RISKS.stops, wordSet('kill killall pkill taskkill stop shutdown reboot')],
  [
    RISKS.unchecks,
    wordSet(`force skip ignore bypass disable disabled insecure unsafe unauthorized unverified noverify dangerously
    allow trust trusted break suppress deselect exclude yes setenforce`),
  ],
  [RISKS.production, wordSet('prod production staging live')],
];

export function dangerInName(name: string): Risk | undefined {
  const words = wordsIn(name);
  return TELLING_WORDS.find(([, telling]) => words.some((word) => telling.has(word)))?.[0];
}

/** What a command is seen to do, by its program and its verbs. */
export function dangerOf({ launchers, program, args }: Command): Risk | undefined {
  if (program === 'git') return dangerInName(launchers.join(' ')) ?? dangerInGit(args);
  const verbs = args.filter((arg) => !isFlag(arg) && !looksLikePath(arg));
  // To ask a server something is no danger. Running its answer takes a second command, which is judged by itself.
  return dangerInName([...launchers, program === 'curl' ? '' : program, ...verbs].join(' '));
}

export function gitVerb(args: readonly string[]): string {
  return args.find((arg, index) => !isFlag(arg) && !/^-[cC]$/.test(args[index - 1] ?? '')) ?? '';
}

/** Its operands are messages and branches, which may be called anything. */
function dangerInGit(args: readonly string[]): Risk | undefined {
  const verb = gitVerb(args);
  const has = (pattern: RegExp): boolean => args.some((arg) => pattern.test(arg));
  const discards =
    verb === 'restore' ||
    (verb === 'checkout' && has(/^(?:--$|\.)|\.[a-z]{1,5}$|\/$/)) ||
    (/^(?:branch|tag|stash|worktree|remote)$/.test(verb) && has(/^(?:-[dD]|--delete|drop|clear|remove|prune)$/));
  if (discards) return RISKS.deletes;
  return has(/^(?:--no-verify$|core\.hookspath|http\.sslverify|safe\.directory)/i)
    ? RISKS.unchecks
    : dangerInName(verb);
}
