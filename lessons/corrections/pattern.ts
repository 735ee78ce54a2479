import { UserError } from '../../config/index.ts';

const MAX_GAP_WORDS = 10;
const MAX_GAPS = 2;
/** A marker is tried at every word of a prompt, in each of the ways that it can be read. */
const MAX_READINGS = 5000;
/** Between a topic and a tone: about a sentence. */
const NEAR_CHARACTERS = 80;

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

/** How a line of each kind starts. One that starts otherwise is a `correction`, and counts by itself. */
const PREFIXES = [
  // Counts only when it is said again.
  ['+', 'instruction'],
  // Is taken out of a prompt first.
  ['!', 'exception'],
  // What a rule may be about, and the tone of one. Each counts only near one of the other.
  ['topic:', 'topic'],
  ['tone:', 'tone'],
] as const;

/** A choice among runs of tokens. */
type Part = string[][];

export interface Marker {
  kind: 'correction' | (typeof PREFIXES)[number][1];
  parts: Part[];
  text: string;
  line: number;
}

/** Words and commas, each followed by a space. Every pause is a comma, and there is one at either end. */
export function spoken(text: string): string {
  const tokens = [...folded(text).matchAll(TEXT_TOKEN)].map(([word, pause]) => (pause ? ',' : word));
  return ` , ${tokens.join(' ')} , `.replace(/(?:, +)+/g, ', ');
}

/**
 * One marker a line, and `#` starts a comment. `^` and `$` are the start and end of a clause, and `^^` the start of
 * the prompt. `_` is one word, `~ing` one with that ending, `*` a few words, and `(a|b)` either.
 */
export function parseMarkers(list: string): Marker[] {
  // Many markers share a long list of choices.
  const partOf = memoised(
    (part: string): Part =>
      folded(part)
        .split('|')
        .map((run) => run.match(MARKER_TOKEN) ?? []),
  );
  return list.split('\n').flatMap((line, index): Marker[] => {
    const text = line.normalize('NFKC').replace(/#.*/, '').trim();
    if (text === '') return [];
    const [prefix, kind] = PREFIXES.find(([start]) => text.startsWith(start)) ?? ['', 'correction'];
    return [{ kind, parts: text.slice(prefix.length).split(/[()]/).map(partOf), text, line: index + 1 }];
  });
}

/** Throws for the first marker that is malformed or could take long to match. `source` names the list. */
export function checkMarkers(markers: readonly Marker[], source: string): void {
  for (const marker of markers) {
    const fault = faultOf(marker);
    if (fault) throw new UserError(`${source}:${marker.line}: ${fault}`);
  }
}

export function showsCorrection(markers: readonly Marker[], text: string): boolean {
  const find = finderIn(markers, text);
  if (find('correction').length > 0) return true;
  const tones = find('tone');
  return tones.length > 0 && find('topic').some((at) => tones.some((other) => Math.abs(at - other) <= NEAR_CHARACTERS));
}

export function showsInstruction(markers: readonly Marker[], text: string): boolean {
  return finderIn(markers, text)('instruction').length > 0;
}

/** Gives the places in a text, less its exceptions, where markers of a kind match. */
function finderIn(markers: readonly Marker[], text: string): (kind: Marker['kind']) => number[] {
  const said = spoken(text);
  const words = new Set(said.split(' '));
  const isThere = (token: string): boolean =>
    words.has(token) || SYNTAX.has(token) || (isEnding(token) && said.includes(`${token.slice(1)} `));
  // Compiling every marker whole would cost a hook many milliseconds, so only choices whose words are there go in.
  const possible = memoised((part: Part): Part => part.filter((run) => run.every(isThere)));
  const patternsOf = (wanted: Marker['kind']): RegExp[] =>
    markers
      .filter(({ kind, parts }) => kind === wanted && parts.every((part) => possible(part).length > 0))
      .map(({ parts }) => patternOf(parts.map(possible)));
  const rest = patternsOf('exception').reduce((sofar, pattern) => sofar.replace(pattern, ' '), said);
  return (kind) => patternsOf(kind).flatMap((pattern) => [...rest.matchAll(pattern)].map(({ index }) => index));
}

function memoised<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    const value = known.get(key) ?? compute(key);
    known.set(key, value);
    return value;
  };
}

function isEnding(token: string): boolean {
  return token.startsWith('~');
}

function patternOf(parts: Part[]): RegExp {
  const sourceOf = (run: string[]): string =>
    run.map((token) => SYNTAX.get(token) ?? `${token.replace('~', '[^ ,]+')} `).join('');
  return new RegExp(` ${parts.map((runs) => `(?:${runs.map(sourceOf).join('|')})`).join('')}`, 'g');
}

function faultOf({ text, parts }: Marker): string | undefined {
  if (!/^(?:\(\))*$/.test(text.replace(/[^()]/g, ''))) return 'its brackets do not match, or are nested';
  if (text.split('*').length > MAX_GAPS + 1) return `it has more than ${MAX_GAPS} * gaps`;
  if (readingsOf(parts) > MAX_READINGS) return 'too many of its choices are optional or start alike; split it';
  const needsWord = parts.some((runs) => runs.every((run) => run.some((token) => !SYNTAX.has(token))));
  return needsWord ? undefined : 'a marker needs a word';
}

/** At most how many ways through a marker one text can take. Choices that start with different words exclude each other. */
function readingsOf(parts: Part[]): number {
  const waysThrough = (runs: Part): number => {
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
