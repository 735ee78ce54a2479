import { UserError } from '../../config/errors.ts';

const MAX_GAP_WORDS = 10;
const MAX_GAPS = 2;

/** Scripts whose spacing says little about words are taken a character at a time. */
const UNSPACED = '\\u3040-\\u30ff\\u3400-\\u9fff\\uac00-\\ud7af';
const WORD = `[${UNSPACED}]|[^\\0-/:-@[-\`{-\\xbf\\u2000-\\u303f${UNSPACED}]+`;
/** A dot inside a word, as in a file name, ends nothing. */
const PAUSE = '[,;:!?\\n、。—–¿¡]|\\.(?!\\w)| - ';
const TEXT_TOKEN = new RegExp(`(${PAUSE})|${WORD}`, 'g');
const MARKER_TOKEN = new RegExp(`\\^\\^|[,^$*_()|]|${WORD}`, 'g');

const SYNTAX: Readonly<Record<string, string>> = {
  '^^': '(?<=^ ), ',
  '^': ', ',
  _: '[^ ,]+ ',
  $: '(?=,)',
  '*': `(?:[^ ,]+ ){0,${MAX_GAP_WORDS}}`,
  '(': '(?:',
  '|': '|',
  ')': ')',
};

export interface Markers {
  corrections: RegExp;
  /** Lines with `+`: the wording of a rule, which counts only when it is said again. */
  instructions: RegExp;
  /** Lines with `!`: taken out of a prompt before the others are tried. */
  exceptions: RegExp;
}

/** Words and commas, each followed by a space. Every pause is a comma, and there is one at either end. */
export function spoken(text: string): string {
  const tokens = [...folded(text).matchAll(TEXT_TOKEN)].map(([word, pause]) => (pause ? ',' : word));
  return ` , ${tokens.join(' ')} , `.replace(/(?:, +)+/g, ', ');
}

/**
 * One marker a line, and `#` starts a comment. `^` and `$` are the start and end of a clause, and `^^` the start of
 * the prompt. `_` is one word, `*` a few, and `(a|b)` either. `source` names the list in an error.
 */
export function compileMarkers(list: string, source: string): Markers {
  const patterns: Record<keyof Markers, string[]> = { corrections: [], instructions: [], exceptions: [] };
  for (const [index, line] of folded(list).split('\n').entries()) {
    const marker = line.replace(/#.*/, '').trim();
    const tokens = marker.match(MARKER_TOKEN) ?? [];
    if (tokens.length === 0) continue;
    const fault = faultOf(tokens);
    if (fault) throw new UserError(`${source}:${index + 1}: ${fault}`);
    const kind = marker.startsWith('+') ? 'instructions' : marker.startsWith('!') ? 'exceptions' : 'corrections';
    patterns[kind].push(tokens.map((token) => (Object.hasOwn(SYNTAX, token) ? SYNTAX[token] : `${token} `)).join(''));
  }
  const anyOf = (sources: string[], flags = ''): RegExp => new RegExp(` (?:${sources.join('|') || '(?!)'})`, flags);
  return {
    corrections: anyOf(patterns.corrections),
    instructions: anyOf(patterns.instructions),
    exceptions: anyOf(patterns.exceptions, 'g'),
  };
}

function faultOf(tokens: readonly string[]): string | undefined {
  let depth = 0;
  for (const token of tokens) {
    depth += Number(token === '(') - Number(token === ')');
    if (depth < 0) break;
  }
  if (depth !== 0) return 'its brackets do not match';
  if (tokens.every((token) => token === ',' || Object.hasOwn(SYNTAX, token))) return 'a marker needs a word';
  return tokens.filter((token) => token === '*').length > MAX_GAPS ? `it has more than ${MAX_GAPS} * gaps` : undefined;
}

/** People leave out accents and apostrophes when they type in haste. */
function folded(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f'’]/g, '')
    .normalize('NFC')
    .toLowerCase();
}
