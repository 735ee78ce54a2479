import { UserError } from '../../config/index.ts';

const MAX_GAP_WORDS = 10;
const MAX_GAPS = 2;
/** A marker is tried at every word of a prompt, in each of the ways that it can be read. */
const MAX_READINGS = 5000;
/** Between a tone and the signs that add to it. People leave out full stops. */
const NEAR_CHARACTERS = 60;
/** A doubt is about its own clause: a prompt may hold a task as well as a rule. */
const DOUBT_CHARACTERS = 20;
/** What a tone and the signs near it must add up to. */
const RULE_WEIGHT = 6;
/** A longer prompt has several things to say, so signs add up only within a sentence. */
const SHORT_CHARACTERS = 90;
export const SENTENCE_END = /[.!?]\s|[\n。！？]/;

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

/** A sign has a name and a weight, as in `topic 2:`. */
const PREFIX = /^(?:[+!]|(tone|topic|scope|doubt) (\d):)?/;
const KINDS = new Map<string, Kind>([
  ['+', 'instruction'],
  ['!', 'exception'],
  ['tone', 'tone'],
  ['topic', 'topic'],
  ['scope', 'scope'],
  ['doubt', 'doubt'],
]);

type Kind =
  /** Counts by itself. */
  | 'correction'
  /** Counts only when it is said again. */
  | 'instruction'
  /** Is taken out of a prompt first. */
  | 'exception'
  /** The signs of a rule: it orders or reproaches, it is about how work is done, it is general, and nothing says otherwise. */
  | 'tone'
  | 'topic'
  | 'scope'
  | 'doubt';

/** A choice among runs of tokens. */
type Part = string[][];

export interface Marker {
  kind: Kind;
  weight: number;
  parts: Part[];
  text: string;
  line: number;
}

interface Found {
  start: number;
  end: number;
  weight: number;
}

type Finder = (kind: Kind) => Found[];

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
    const [prefix = '', name = prefix, weight = 0] = PREFIX.exec(text) ?? [];
    const parts = text.slice(prefix.length).split(/[()]/).map(partOf);
    return [{ kind: KINDS.get(name) ?? 'correction', weight: Number(weight), parts, text, line: index + 1 }];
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
  const finderIn = compiledFor(markers, text);
  if (finderIn(text)('correction').length > 0) return true;
  const passages = text.length > SHORT_CHARACTERS ? text.split(SENTENCE_END) : [text];
  return passages.some((passage) => weighsAsRule(finderIn(passage)));
}

function weighsAsRule(find: Finder): boolean {
  const tones = find('tone');
  if (tones.length === 0) return false;
  const [topics, scopes, doubts] = [find('topic'), find('scope'), find('doubt')];
  return tones.some((tone) => {
    const support = heaviest(topics, tone, NEAR_CHARACTERS) + heaviest(scopes, tone, NEAR_CHARACTERS);
    return tone.weight + support - heaviest(doubts, tone, DOUBT_CHARACTERS) >= RULE_WEIGHT;
  });
}

/** Signs of one kind tend to come together, so only one of them counts. */
function heaviest(signs: Found[], tone: Found, reach: number): number {
  const near = signs.filter(({ start, end }) => Math.max(start - tone.end, tone.start - end) <= reach);
  return Math.max(0, ...near.map(({ weight }) => weight));
}

export function showsInstruction(markers: readonly Marker[], text: string): boolean {
  return compiledFor(markers, text)(text)('instruction').length > 0;
}

/** For any passage of this text, gives the places, less its exceptions, where markers of a kind match. */
function compiledFor(markers: readonly Marker[], text: string): (passage: string) => Finder {
  const said = spoken(text);
  const words = new Set(said.split(' '));
  const isThere = (token: string): boolean =>
    words.has(token) || SYNTAX.has(token) || (isEnding(token) && said.includes(`${token.slice(1)} `));
  // Compiling every marker whole would cost a hook many milliseconds, so only choices whose words are there go in.
  const possible = memoised((part: Part): Part => part.filter((run) => run.every(isThere)));
  const compiled = memoised((wanted: Kind) =>
    markers
      .filter(({ kind, parts }) => kind === wanted && parts.every((part) => possible(part).length > 0))
      .map(({ parts, weight }) => ({ pattern: patternOf(parts.map(possible)), weight })),
  );
  return (passage) => {
    const rest = compiled('exception').reduce((sofar, { pattern }) => sofar.replace(pattern, ' '), spoken(passage));
    return (kind) =>
      compiled(kind).flatMap(({ pattern, weight }) =>
        [...rest.matchAll(pattern)].map(({ 0: match, index }) => ({ start: index, end: index + match.length, weight })),
      );
  };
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
