import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, type Pair, parseDocument, visit } from 'yaml';
import { oneLine, safeText } from '../../text/index.ts';
import { readDate } from './dates.ts';
import { type FrontMatter, type LintFinding, type Trigger, toLessonName } from './lesson.ts';
import type { Outline } from './outline.ts';

/** In the order that they are written. */
export const KEYS = [
  'name',
  'description',
  'when',
  'guard',
  'unless',
  'verified',
  'origin',
  'proof',
  'pinned',
  'promoted',
] as const;

const MAX_TRIGGERS = 50;
const MAX_TRIGGER_LENGTH = 500;
const WHEN_HINT = '`when` needs `commands`, `errors` or both, or the word `always`; a guard may have `paths`';
const QUOTE_HINT = 'put a value in quotes when it starts with * or holds ": "';
/** A value, or a list of them, in the quotes that a word processor puts in. */
const CURLY_VALUES = /^( {0,40}(?:\w{1,40}: {1,8}\[? ?|- ))((?:(?:“[^“”\n]*”|‘[^‘’\n]*’)(?:, ?)?){1,50})(?= ?\]? ?$)/gm;

export interface ReadFrontMatter {
  values: Partial<FrontMatter>;
  unknownKeys: Record<string, unknown>;
  faults: LintFinding[];
  /** The line of each entry of `when` and `unless`. */
  triggerLines: Map<string, number>;
}

interface Reading extends ReadFrontMatter {
  yaml: string;
  lineOf(node: unknown): number;
  fault(node: unknown, message: string): undefined;
}

export function readFrontMatter({ yaml: typed, firstLine }: NonNullable<Outline['frontMatter']>): ReadFrontMatter {
  const yaml = typed.replace(CURLY_VALUES, (_line, lead, values) => lead + straightened(values));
  const lineCounter = new LineCounter();
  const document = parseDocument(yaml, { lineCounter, prettyErrors: false, logLevel: 'error' });
  const lineAt = (offset = 0): number => firstLine + Math.max(lineCounter.linePos(offset).line, 1) - 1;
  const reading: Reading = {
    values: {},
    unknownKeys: {},
    faults: [],
    triggerLines: new Map(),
    yaml,
    lineOf: (node) => lineAt(isNode(node) ? node.range?.[0] : 0),
    fault: (node, message) => void reading.faults.push({ line: reading.lineOf(node), rule: 'format', message }),
  };

  const [error] = document.errors;
  if (error) {
    const hint = error.code === 'DUPLICATE_KEY' ? '' : `; ${QUOTE_HINT}`;
    const message = `the front matter is not valid YAML (${shown(error.message)})${hint}`;
    return { ...reading, faults: [{ line: lineAt(error.pos[0]), rule: 'format', message }] };
  }
  // An alias is nearly always a glob without its quotes, and otherwise a way to make a small file huge.
  visit(document, (_key, node) => {
    if (!isAlias(node)) return undefined;
    reading.fault(node, `YAML reads *${shown(node.source)} as an alias; ${QUOTE_HINT}`);
    return visit.BREAK;
  });
  if (reading.faults.length > 0) return reading;

  for (const pair of isMap(document.contents) ? document.contents.items : []) {
    if (!readKey(pair, reading)) reading.unknownKeys[String(pair.key)] = pair.value?.toJS(document) ?? null;
  }
  if (!reading.values.when && reading.faults.length === 0)
    reading.fault(undefined, `there is no \`when\`: ${WHEN_HINT}`);
  const fault = reading.faults.length === 0 && guardFault(reading.values);
  if (fault) reading.fault(document.get('guard', true) ?? document.get('when', true), fault);
  return reading;
}

function straightened(values: string): string {
  return values.replace(/“[^“”]*”|‘[^‘’]*’/g, (quoted) => JSON.stringify(quoted.slice(1, -1)));
}

/** False for a key that is not part of the format. */
function readKey({ key, value }: Pair, reading: Reading): boolean {
  const { values, fault } = reading;
  const name = String(key).toLowerCase();
  if (!KEYS.some((known) => known === name)) return false;
  const text = textOf(value);
  if (name === 'when') values.when = readWhen(key, value, reading);
  else if (name === 'unless') {
    const entries = readList(name, value, reading) ?? [];
    if (entries.length > 0) values.unless = [...(values.unless ?? []), ...entries];
  } else if (text === undefined) fault(key, `\`${name}\` must be one value, not a list or a map`);
  else if (text === '') return true;
  else if (name === 'name') values.name = toLessonName(text);
  else if (name === 'description' || name === 'origin' || name === 'promoted') values[name] = text;
  else if (name === 'verified') values.verified = dateOf(text, (message) => fault(key, message));
  else if (name === 'proof') values.proof = /^seen$/i.test(text) ? 'seen' : 'claimed';
  else if (/^(?:true|yes|on)$/i.test(text)) values[name === 'guard' ? 'guard' : 'pinned'] = true;
  else if (!/^(?:false|no|off)$/i.test(text)) fault(key, `\`${name}\` must be true or false`);
  return true;
}

export function dateOf(text: string, fault: (message: string) => undefined): string | undefined {
  const [date, other] = readDate(text);
  if (!date) return fault(`"${shown(text)}" cannot be read as a date; write it as YYYY-MM-DD`);
  return other ? fault(`the date "${shown(text)}" is ambiguous; write ${date} or ${other}`) : date;
}

function readWhen(key: unknown, value: unknown, reading: Reading): FrontMatter['when'] | undefined {
  if (textOf(value)?.toLowerCase() === 'always') return 'always';
  const when: Trigger = { commands: [], errors: [] };
  for (const pair of isMap(value) ? value.items : []) {
    const list = String(pair.key).toLowerCase().replace(/s?$/, 's');
    if (list !== 'commands' && list !== 'errors' && list !== 'paths' && list !== 'unless') {
      return reading.fault(pair.key, `\`when\` has the unknown key "${shown(String(pair.key))}"; ${WHEN_HINT}`);
    }
    const entries = readList(list, pair.value, reading);
    if (!entries) return undefined;
    if (entries.length === 0) continue;
    // `unless` reads as well inside `when` as beside it.
    if (list === 'unless') reading.values.unless = [...(reading.values.unless ?? []), ...entries];
    else when[list] = [...(when[list] ?? []), ...entries];
  }
  return when.paths || when.commands.length + when.errors.length > 0 ? when : reading.fault(key, WHEN_HINT);
}

function readList(name: string, value: unknown, reading: Reading): string[] | undefined {
  const entries: string[] = [];
  for (const item of isSeq(value) ? value.items : [value]) {
    // YAML takes an unquoted `fatal: not a git repository` for a map.
    const entry = textOf(item) ?? (isNode(item) ? reading.yaml.slice(item.range?.[0], item.range?.[1]).trim() : '');
    if (entry === '') continue;
    if (entries.push(entry) > MAX_TRIGGERS || entry.length > MAX_TRIGGER_LENGTH) {
      return reading.fault(
        item,
        `\`${name}\` takes at most ${MAX_TRIGGERS} entries of ${MAX_TRIGGER_LENGTH} characters`,
      );
    }
    reading.triggerLines.set(entry, reading.lineOf(item));
  }
  return entries;
}

function guardFault({ guard, when }: Partial<FrontMatter>): string | undefined {
  const trigger = when === 'always' ? undefined : when;
  if (!guard) return trigger?.paths ? '`paths` needs `guard: true`' : undefined;
  if (!trigger) return 'a guard needs `commands` or `paths` under `when`, in place of `always`';
  return trigger.errors.length > 0 ? 'a guard acts before the call, so it cannot have `errors`' : undefined;
}

/** A scalar as it was typed, so that `404` and `2026.10` stay text. Undefined for a list or a map. */
function textOf(node: unknown): string | undefined {
  if (node === null || (isScalar(node) && node.value === null)) return '';
  return isScalar(node) ? (node.source ?? String(node.value)).trim() : undefined;
}

function shown(text: string): string {
  return oneLine(safeText(text), 80);
}
