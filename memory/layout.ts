import {
  ARCHIVE_FILE,
  type IndexItem,
  MAX_LINE_BYTES,
  MAX_LOADED_CHARACTERS,
  MAX_LOADED_LINES,
  referencesIn,
} from './index-file.ts';
import { shortLine, shortLines } from './short-line.ts';
import { entryDay, type Group, groupOf, type TopicFiles } from './topics.ts';

const ARCHIVE_POINTER = `- [Earlier index](${ARCHIVE_FILE}) — every line as it was, and the entries that did not fit; search it when nothing above helps`;
const HEADINGS = { rule: '## Rules and feedback', reference: '## References', note: '## Notes', other: '## Recent' };
const RULES_HEADING = /\b(?:rules?|feedback|preferences?)\b/i;
const OUTDATED_HEADING = /\b(?:legacy|deprecated|obsolete|outdated|superseded)\b/i;
const WARNING_HEADING = /\b(?:avoid|never|do not|don.t)\b/i;
/** The title, the headings, the pointer and the blank lines between them. */
const FRAME = { lines: 11, characters: 700 };
/** All but rules stop short of the limits, so that the next few memories still load, once some must go anyway. */
const FILL = 0.92;
/** Line widths to try, widest first. Rules get twice the width: they are followed without opening their file. */
export const WIDTHS = [400, 300, 240, 200, 160, 130, 110];

type IndexPart = Group | 'note';

/** What is kept or left out as one. */
interface Unit {
  item: IndexItem;
  section: IndexPart;
  /** The heading that it keeps. */
  heading?: string;
}

export interface Layout {
  text: string;
  leftOut: { rules: number; others: number };
}

/** An index that Claude Code loads whole, with what matters most first. */
export function layOut(items: readonly IndexItem[], topics: TopicFiles): Layout {
  const [first] = items;
  const title = first?.kind === 'heading' && first.lines[0].startsWith('# ') ? first : undefined;
  const units = byPriority(
    toUnits(
      items.filter((item) => item !== title),
      topics,
    ),
    topics,
  );
  const rulesIn = (kept: Unit[]): number => kept.filter(({ section }) => section === 'rule').length;
  const tries = (share: number): { width: number; kept: Unit[] }[] =>
    WIDTHS.map((width) => ({ width, kept: fill(units, width, share, topics) }));
  const roomy = tries(FILL);
  const whole = [...roomy, ...(units.length < MAX_LOADED_LINES ? tries(1) : [])].find(
    ({ kept }) => kept.length === units.length,
  );
  const { kept, width } =
    whole ??
    roomy.reduce((best, next) =>
      (rulesIn(next.kept) - rulesIn(best.kept) || next.kept.length - best.kept.length) > 0 ? next : best,
    );

  const sections = (Object.keys(HEADINGS) as IndexPart[]).flatMap((section) => {
    const members = kept.filter((unit) => unit.section === section).sort((a, b) => a.item.line - b.item.line);
    const lines = members.flatMap((unit, index) => render(unit, width, topics, members[index - 1]));
    if (lines.length === 0) return [];
    return [(members[0]?.heading ? lines : [HEADINGS[section], ...lines]).join('\n')];
  });
  const rules = rulesIn(units) - rulesIn(kept);
  return {
    text: `${[shortLine(title?.lines[0] ?? '# Memory index', MAX_LINE_BYTES), ...sections, ARCHIVE_POINTER].join('\n\n')}\n`,
    leftOut: { rules, others: units.length - kept.length - rules },
  };
}

function toUnits(items: readonly IndexItem[], topics: TopicFiles): Unit[] {
  const units: Unit[] = [];
  const seen = new Set([ARCHIVE_POINTER]);
  let heading: string | undefined;
  for (const item of items) {
    const [line] = item.lines;
    if (item.kind === 'heading') heading = line;
    else if (item.kind === 'note' || !seen.has(line.trim())) units.push(unitOf(item, heading, topics));
    seen.add(line.trim());
  }
  return units;
}

/** The heading above a line tells its type too. A loose note keeps that heading, and so does what it warns against. */
function unitOf(item: IndexItem, heading: string | undefined, topics: TopicFiles): Unit {
  if (OUTDATED_HEADING.test(heading ?? '')) return { item, section: 'note', heading };
  const group = groupOf(item, topics);
  if (group === 'rule' || RULES_HEADING.test(heading ?? '')) return { item, section: 'rule' };
  if (item.kind === 'entry' && !WARNING_HEADING.test(heading ?? '')) return { item, section: group };
  return { item, section: 'note', heading: Object.values(HEADINGS).includes(heading ?? '') ? undefined : heading };
}

/** Loose notes and recent entries take turns, so that neither crowds the other out. */
function byPriority(units: readonly Unit[], topics: TopicFiles): Unit[] {
  const inSection = (section: IndexPart): Unit[] => units.filter((unit) => unit.section === section);
  const newestFirst = (section: IndexPart): Unit[] =>
    inSection(section).sort((a, b) => entryDay(b.item, topics) - entryDay(a.item, topics) || b.item.line - a.item.line);
  const [notes, others] = [inSection('note'), newestFirst('other')];
  const inTurns = Array.from({ length: Math.max(notes.length, others.length) }, (_, index) => [
    notes[index] ?? [],
    others[index] ?? [],
  ]);
  return [...newestFirst('rule'), ...newestFirst('reference'), ...inTurns.flat(2)];
}

function fill(units: readonly Unit[], width: number, fullest: number, topics: TopicFiles): Unit[] {
  const kept: Unit[] = [];
  const used = { ...FRAME };
  let lastNote: Unit | undefined;
  for (const unit of units) {
    const rendered = render(unit, width, topics, lastNote);
    const lines = used.lines + rendered.length;
    const characters = used.characters + rendered.join('\n').length + 1;
    const share = unit.section === 'rule' ? 1 : fullest;
    if (lines > MAX_LOADED_LINES * share || characters > MAX_LOADED_CHARACTERS * share) continue;
    Object.assign(used, { lines, characters });
    kept.push(unit);
    if (unit.section === 'note') lastNote = unit;
  }
  return kept;
}

/** An entry's indented details move to its topic file, unless they link to the web; a note has no other home, so it keeps its lines. */
function render({ item, section, heading }: Unit, width: number, topics: TopicFiles, previous?: Unit): string[] {
  const isNewHeading = section === 'note' && heading !== previous?.heading;
  const above = isNewHeading ? [shortLine(heading ?? HEADINGS.note, MAX_LINE_BYTES)] : [];
  if (item.kind !== 'entry')
    return [...above, ...item.lines.flatMap((line) => shortLines(line, MAX_LINE_BYTES, topics))];
  const bytes = Math.min(MAX_LINE_BYTES, section === 'rule' ? width * 2 : width);
  const [line, ...details] = item.lines;
  const linking = details.filter((detail) => referencesIn(detail, topics).length > 0);
  return [
    ...above,
    ...shortLines(line.trim(), bytes, topics, item.link),
    ...linking.flatMap((detail) => shortLines(detail, bytes, topics)),
  ];
}
