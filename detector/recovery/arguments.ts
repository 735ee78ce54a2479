import { isFileLike, isTypo, mentions, quotes } from '../words.ts';
import { type Command, spell } from './command.ts';
import { isCheckJob } from './jobs.ts';
import type { Adjustment } from './remedy.ts';

/** They change how much is shown, or which part of the work is run. Neither gets past anything. */
const IDLE_OPTION =
  /^(?:--|-[vqsx]+|-[ktnm]|-(?:run|count|timeout)|--(?:verbose|quiet|silent|debug|(?:no-)?colou?r|reporter|pretty|tb|grep|deselect|testNamePattern|testPathPatterns?|message|(?:testT|t)imeout))(?:=|$)/;
const IDLE_WITH_VALUE =
  /^(?:-[ktm]|-run|-timeout|--(?:grep|deselect|testNamePattern|reporter|message|timeout|pretty))$/;
const NAMES_BRANCH = /^-[bBcC]$/;
const NAME_PREFIX = /^(?:\w[\w-]*[-_:]|@[\w-]+\/)$/;
/** They take a file, which is the project's and not the task's. */
const TAKES_FILE = /^--[\w-]*(?:config|project|path|file|dir|settings|require|import|loader|root)$/i;
const CHECKS_TAKE_FILE = /^-[cp]$/;
const OWN_VERB = /^(?:run|test|check|lint|build|analy[sz]e)$/;
const STAGES_ALL = /^(?:-[Au]|--all|--update)$/;
const AMOUNT = /^\d{1,5}[a-z%]{0,2}$/i;
/** Turning a commit's checks off gets past them, and is nothing to teach. */
const SKIPS_CHECKS = '--no-verify';
/** A longer value is a text of that day, such as a pull request's body. */
const MAX_VALUE_LENGTH = 60;
const MAX_WORD_LENGTH = 24;

/** The options that came and went, and any operand that the failure refused by name. `said` is its own words. */
export function argumentChanges(failed: Command, later: Command, said: string): Adjustment[] {
  const prefix = prefixFor(failed, later, said);
  if (prefix) return [{ kind: 'prefix', prefix }];
  const [before, after] = [argumentsOf(failed, later), argumentsOf(later, failed)];
  const added = after.filter((arg) => !before.includes(arg));
  const dropped = before.filter((arg) => !after.includes(arg) && (isOption(arg) || isRefusedWord(said, arg)));
  const refused = dropped.find((arg) => namesArgument(said, arg));
  if (refused) {
    const operands = added.filter((arg) => isPlainWord(arg) && !NAMES_BRANCH.test(after[after.indexOf(arg) - 1] ?? ''));
    const replacement = replacementFor(
      refused,
      isOption(refused) ? (before.length === after.length ? added : []) : operands,
    );
    if (replacement) return swap(refused, replacement, said);
    // Only its value was refused, and another option now carries one.
    if (refused.includes(' ') && !mentions(said, nameOf(refused)) && added.some((arg) => arg.includes(' '))) return [];
  }
  // Installing without a package is giving it up, and an option that stayed still needs its value.
  const isNeeded = (arg: string): boolean => {
    const lead = before[before.indexOf(arg) - 1] ?? '';
    return !isOption(arg) && (failed.job === 'install' || (/^-\w$/.test(lead) && after.includes(lead)));
  };
  return [
    ...dropped
      .filter((arg) => !isNeeded(arg))
      .map(
        (arg): Adjustment => ({ kind: 'drop', arg: nameOf(arg), ...(!isOption(arg) && { example: shapeOf(later) }) }),
      ),
    ...added.filter(isOption).map((arg): Adjustment => ({ kind: 'add', arg })),
  ];
}

/** `shop-` when a refused `cart` became `shop-cart`. */
function prefixFor(failed: Command, later: Command, said: string): string | undefined {
  const refused = failed.args.find((arg) => isPlainWord(arg) && isRefusedWord(said, arg) && !later.args.includes(arg));
  const longer = refused && later.args.find((arg) => arg.endsWith(refused) && !failed.args.includes(arg));
  const prefix = longer ? longer.slice(0, -refused.length) : undefined;
  return prefix && NAME_PREFIX.test(prefix) ? prefix : undefined;
}

/** One plain word for another and nothing else, as `origin` and `fork`. */
export function swappedWord(failed: Command, later: Command): Adjustment[] {
  const [before, after] = [argumentsOf(failed, later), argumentsOf(later, failed)];
  const [at, ...others] = before.flatMap((arg, index) => (arg === after[index] ? [] : index));
  if (at === undefined || others.length > 0 || before.length !== after.length) return [];
  const [old = '', word = ''] = [before[at], after[at]];
  return isPlainWord(old) && isPlainWord(word) ? swap(old, word, '') : [];
}

/** One argument for another. Of an option that stayed, only the part of its value that the failure names. */
function swap(refused: string, replacement: string, said: string): Adjustment[] {
  const replaced = (old: string, arg: string): Adjustment[] =>
    isTypo(old, arg)
      ? []
      : [
          { kind: 'drop', arg: old },
          { kind: 'add', arg, replaces: old },
        ];
  const local = (word: string): string => word.replace(/^origin\//, '');
  if (local(refused) === local(replacement)) return replaced(refused, replacement);
  if (nameOf(refused) !== nameOf(replacement)) return replaced(local(nameOf(refused)), local(replacement));
  const [before, after] = [partsOf(refused), partsOf(replacement)];
  const [old, ...others] = before.filter((part) => !after.includes(part) && mentions(said, part));
  const [part] = after.filter((one) => !before.includes(one));
  // A value of several words, such as a name to search for, is the task's, unless it is a setting.
  if (!old || others.length > 0 || (old.includes(' ') && !refused.includes('='))) return [];
  return part ? replaced(old, part) : [{ kind: 'drop', arg: old }];
}

/** The items of an option's value, such as the fields of `--json title,state`. */
function partsOf(option: string): string[] {
  const value = option.slice(nameOf(option).length + 1).replace(/^['"]|['"]$/g, '');
  return value.split(',').map((part) => part.replace(/^\w+=/, ''));
}

/** Whether it is given the same things to work on, so that its options are all that changed. */
export function hasSameOperands(failed: Command, later: Command): boolean {
  const [before, after] = [argumentsOf(failed, later), argumentsOf(later, failed)].map((args) =>
    args.filter((arg) => !isOption(arg)),
  );
  return before?.join() === after?.join();
}

/** What a stand-in needs besides its name: its verb and its own options, as in `vitest run` or `od -c`. */
export function ownArguments(later: Command, failed: Command): string[] {
  const before = argumentsOf(failed, later);
  const mayLackValue = (next = '-'): boolean => !isOption(next) && !before.includes(next) && !isFileLike(next);
  return argumentsOf(later, failed).filter(
    (arg, at, all) =>
      (isOption(arg) && !before.includes(arg) && !arg.includes(' ') && !mayLackValue(all[at + 1])) ||
      (at === 0 && OWN_VERB.test(arg)),
  );
}

/** What it works on, without versions. */
export function operandsOf(command: Command): string[] {
  return argumentsOf(command)
    .filter((arg) => !isOption(arg) && arg !== 'run')
    .map((operand) => operand.replace(/(?:[=<>~]=|@)\d.*/, ''));
}

export function namesArgument(said: string, arg: string): boolean {
  if (!isOption(arg)) return isRefusedWord(said, arg);
  const name = nameOf(arg);
  const isLetter =
    name.length === 2 && [' -- ', " -- '", ': '].some((lead) => said.includes(`option${lead}${name[1]}`));
  return isLetter || mentions(said, name) || partsOf(arg).some((part) => part !== '' && quotes(said, part));
}

export function isOption(arg: string): boolean {
  return arg.startsWith('-');
}

export function nameOf(arg: string): string {
  return isOption(arg) ? (arg.split(/[= ]/)[0] ?? arg) : arg;
}

/** An operand is the task's, unless it is a plain word and the failure quotes it, as git does a missing branch. */
function isRefusedWord(said: string, word: string): boolean {
  if (/[=@]\d/.test(word)) return mentions(said, word);
  return isPlainWord(word) && (quotes(said, word) || said.split('\n')[0]?.endsWith(`: ${word}`) === true);
}

function isPlainWord(word: string): boolean {
  return /^(?:origin\/)?[a-z][a-z_-]+$/i.test(word) && word.length <= MAX_WORD_LENGTH;
}

/** What stands where the refused argument stood, when it is the only news. */
function replacementFor(refused: string, [only, ...others]: string[]): string | undefined {
  if (!only || others.length > 0 || isOption(only) !== isOption(refused)) return undefined;
  return isOption(only) || isPlainWord(only) ? only : undefined;
}

function shapeOf({ head, args }: Command): string {
  return spell([...head, ...args.map((arg) => (isOption(arg) ? arg : '<name>'))]);
}

/** Its arguments, each option together with its value. A word that stands alone in the `other` command is no value. */
function argumentsOf({ args, task, job }: Command, other?: Command): string[] {
  const result: string[] = [];
  for (let at = 0; at < args.length; at++) {
    const [arg = '', next = '-'] = [args[at], args[at + 1]];
    const isLong = /^--[a-z][\w-]+$|^-[a-z][\w-]{3,}$/i.test(arg) && !/^--(?:no-|run$)/.test(arg);
    const takesFile = TAKES_FILE.test(arg) || (isCheckJob(job) && CHECKS_TAKE_FILE.test(arg));
    const isOperand = other?.args.some((word, index) => word === next && other.args[index - 1] !== arg);
    const isValue = !isOption(next) && !isOperand && (takesFile || !isFileLike(next) || /[= ]/.test(next));
    // BSD's `sed -i ''` has an empty one.
    const hasValue =
      IDLE_WITH_VALUE.test(arg) ||
      (isOption(arg) && next === '') ||
      ((isLong || takesFile) && isValue && !IDLE_OPTION.test(arg)) ||
      (/^-[\w-]+$/.test(arg) && !isOperand && AMOUNT.test(next));
    if (hasValue) at++;
    const isIdle =
      IDLE_OPTION.test(arg) ||
      (task === 'git add' && STAGES_ALL.test(arg)) ||
      arg === SKIPS_CHECKS ||
      (hasValue && next.length > MAX_VALUE_LENGTH);
    if (isIdle || (task === 'snippet' && !arg.startsWith('--'))) continue;
    result.push(hasValue ? `${arg} ${spell([next])}` : arg);
  }
  return result;
}
