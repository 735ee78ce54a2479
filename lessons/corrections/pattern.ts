import { UserError } from '../../config/index.ts';

const MAX_GAP_WORDS = 10;
const MAX_GAPS = 2;
/** A marker is tried at every word of a prompt, in each of the ways that it can be read. */
const MAX_READINGS = 5000;

/** Scripts whose spacing says little about words are taken a character at a time. */
const UNSPACED = '\\u3040-\\u30ff\\u3400-\\u9fff\\uac00-\\ud7af';
const WORD = `[${UNSPACED}]|[^\\0-/:-@[-\`{-\\xbf\\u2000-\\u303f${UNSPACED}]+`;
/** A dot inside a word, as in a file name, ends nothing. */
const PAUSE = '[,;:!?\\n、。—–¿¡]|\\.(?!\\w)| - ';
const TEXT_TOKEN = new RegExp(`(${PAUSE})|${WORD}`, 'g');
const MARKER_TOKEN = new RegExp(`\\^\\^|[,^$*_]|~?(?:${WORD})`, 'g');

const SYNTAX = new Map([
  ['^^', '(?<=^ ), '],
  ['^', ', '],
  [',', ', '],
  ['$', '(?=,)'],
  ['_', '[^ ,]+ '],
  ['*', `(?:[^ ,]+ ){0,${MAX_GAP_WORDS}}`],
]);

export interface Marker {
  /** An `instruction` (`+`) counts only when it is said again. An `exception` (`!`) is taken out of a prompt first. */
  kind: 'correction' | 'instruction' | 'exception';
  /** Its parts in order, each a choice among runs of tokens. */
  parts: string[][][];
  pattern?: RegExp;
}

/** Words and commas, each followed by a space. Every pause is a comma, and there is one at either end. */
export function spoken(text: string): string {
  const tokens = [...folded(text).matchAll(TEXT_TOKEN)].map(([word, pause]) => (pause ? ',' : word));
  return ` , ${tokens.join(' ')} , `.replace(/(?:, +)+/g, ', ');
}

/**
 * One marker a line, and `#` starts a comment. `^` and `$` are the start and end of a clause, and `^^` the start of
 * the prompt. `_` is one word, `~ing` one with that ending, `*` a few words, and `(a|b)` either. `source` names the
 * list in an error.
 */
export function parseMarkers(list: string, source: string): Marker[] {
  // Many markers share a long list of choices.
  const known = new Map<string, string[][]>();
  const choicesOf = (part: string): string[][] => {
    const runs = known.get(part) ?? part.split('|').map((run) => run.match(MARKER_TOKEN) ?? []);
    known.set(part, runs);
    return runs;
  };
  return folded(list)
    .split('\n')
    .flatMap((line, index): Marker[] => {
      const text = line.replace(/#.*/, '').trim();
      if (text === '') return [];
      const parts = text.split(/[()]/).map(choicesOf);
      const fault = faultOf(text, parts);
      if (fault) throw new UserError(`${source}:${index + 1}: ${fault}`);
      return [
        { kind: text.startsWith('+') ? 'instruction' : text.startsWith('!') ? 'exception' : 'correction', parts },
      ];
    });
}

export function showsMarker(markers: readonly Marker[], kind: Marker['kind'], text: string): boolean {
  const said = spoken(text);
  const words = new Set(said.split(' '));
  const isThere = (token: string): boolean =>
    words.has(token) || SYNTAX.has(token) || (isEnding(token) && said.includes(`${token.slice(1)} `));
  // Compiling every marker would cost a hook several milliseconds, and most prompts have the words of none.
  const patternsOf = (wanted: Marker['kind']): RegExp[] =>
    markers
      .filter(
        (marker) => marker.kind === wanted && marker.parts.every((runs) => runs.some((run) => run.every(isThere))),
      )
      .map(patternOf);
  const rest = patternsOf('exception').reduce((sofar, pattern) => sofar.replace(pattern, ' '), said);
  return patternsOf(kind).some((pattern) => rest.search(pattern) >= 0);
}

function isEnding(token: string): boolean {
  return token.startsWith('~');
}

function patternOf(marker: Marker): RegExp {
  const sourceOf = (run: string[]): string =>
    run.map((token) => SYNTAX.get(token) ?? `${token.replace('~', '[^ ,]+')} `).join('');
  marker.pattern ??= new RegExp(` ${marker.parts.map((runs) => `(?:${runs.map(sourceOf).join('|')})`).join('')}`, 'g');
  return marker.pattern;
}

function faultOf(text: string, parts: Marker['parts']): string | undefined {
  if (!/^(?:\(\))*$/.test(text.replace(/[^()]/g, ''))) return 'its brackets do not match, or are nested';
  if (text.split('*').length > MAX_GAPS + 1) return `it has more than ${MAX_GAPS} * gaps`;
  if (readingsOf(parts) > MAX_READINGS) return 'too many of its choices are optional or start alike; split it';
  const needsWord = parts.some((runs) => runs.every((run) => run.some((token) => !SYNTAX.has(token))));
  return needsWord ? undefined : 'a marker needs a word';
}

/** At most how many ways through a marker one text can take. Choices that start with different words exclude each other. */
function readingsOf(parts: Marker['parts']): number {
  const waysThrough = (runs: string[][]): number => {
    const byFirstWord = new Map<string, number>();
    let open = 0;
    for (const run of runs) {
      const ways = (MAX_GAP_WORDS + 1) ** run.filter((token) => token === '*').length;
      const [first] = run;
      if (first === undefined || SYNTAX.has(first) || isEnding(first)) open += ways;
      else byFirstWord.set(first, (byFirstWord.get(first) ?? 0) + ways);
    }
    return open + Math.max(0, ...byFirstWord.values());
  };
  return parts.reduce((ways, runs) => ways * waysThrough(runs), 1);
}

/** People leave out accents and apostrophes when they type in haste. */
function folded(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f'’]/g, '')
    .normalize('NFC')
    .toLowerCase();
}
