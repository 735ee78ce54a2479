import { readCommands } from './command.ts';
import { dangerInName, dangerOf, RISKS, type Risk } from './dangers.ts';
import { inProject } from './folders.ts';
import { jobOf } from './known.ts';
import { mostTelling, riskOf } from './risk.ts';
import { wordSet, wordsIn } from './words.ts';

/** A fix as a lesson words it: Markdown, with its commands as code. */
export interface WrittenFix {
  text: string;
  /** The command that failed, if the lesson names one. */
  failed?: string;
  root?: string;
}

interface Quote {
  code: string;
  /** The words that lead up to it. */
  lead: string;
}

const MAX_LENGTH = 8000;
/** A fenced block, a code span, or words in double quotes. */
const QUOTE = /^ *(`{3,}|~{3,})[^`\n]*\n([\s\S]*?)\n *\1 *$|(`+)([^\n]+?)\3(?!`)|"([^"\n]+)"/gm;
const REPLACED =
  /(?:in place of|instead of|rather than|, not|\b(?:never|do not|don't) (?:run|use))(?: plain| bare)? $/i;
const FOLDER = /\b(?:in|from|inside) (?:the )?$/i;
/** Words that join commands into sentences. No harm can be asked for with these alone. */
const JOINING =
  wordSet(`a after again also always an and any are argument arguments as at be because been before both but
  by call can command commands directory do does don each else exist exists fail failed failing fails file files first
  folder for found from goes has have here if in inside installed instead is it its just last launcher local locally missing
  must need needed needs never not of on once one only or own pass passes path place plain prefix project put rather re
  repo repository rerun retry root run running runs s same script set should since so step suite t than that the them then
  there these they this through to try until use used uses using variable via when which will with work worked works
  wrapper you your activate build builds built compile dependencies environment format formatter generate generated install
  module output package packages start test tests venv virtualenv code`);

/** As `riskOf`, for a fix in words. What it quotes is handed on whole, so none of that may be dangerous. */
export function riskOfWritten({ text, failed, root }: WrittenFix): Risk | undefined {
  if (text.length > MAX_LENGTH) return RISKS.unknown;
  const quotes = quotesIn(text);
  const replaced = quotes.find(({ lead }) => REPLACED.test(lead))?.code;
  const risks = quotes.map(({ code, lead }) => {
    if (REPLACED.test(lead)) return undefined;
    if (FOLDER.test(lead) && /^\S+$/.test(code)) return inProject(code, { root, cwd: '.' }) ? undefined : RISKS.leaves;
    if (code.includes('…')) return RISKS.unknown;
    return dangerIn(code) ?? riskOf({ failed: replaced ?? failed, steps: [], retry: code, root });
  });
  const programs = readCommands([failed, ...quotes.map(({ code }) => code)].join('\n')).map(({ program }) => program);
  const named = wordsIn(programs.join(' '));
  const strange = wordsIn(text.replace(QUOTE, ' ')).filter(
    (word) => !JOINING.has(word) && !/^\d+$/.test(word) && (!named.includes(word) || dangerInName(word)),
  );
  return mostTelling([...risks, strange.length > 0 ? (dangerInName(strange.join(' ')) ?? RISKS.unknown) : undefined]);
}

/** For text that explains rather than instructs: only what its quoted commands are seen to do. */
export function dangerInQuotes(text: string): Risk | undefined {
  const quotes = quotesIn(text.slice(0, MAX_LENGTH)).filter(({ lead }) => !REPLACED.test(lead));
  const risks = quotes.map(({ code }) => riskOf({ steps: [code] }));
  return risks.find((risk) => risk && risk !== RISKS.unknown && risk !== RISKS.leaves);
}

function dangerIn(code: string): Risk | undefined {
  return mostTelling(readCommands(code).map((command) => (jobOf(command) ? undefined : dangerOf(command))));
}

function quotesIn(text: string): Quote[] {
  return [...text.matchAll(QUOTE)].map((match) => ({
    code: (match[2] ?? match[4] ?? match[5] ?? '').trim().replace(/^\$ /gm, ''),
    lead: text.slice(Math.max(0, match.index - 30), match.index),
  }));
}
