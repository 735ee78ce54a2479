import { styleText } from 'node:util';
import type { Workspace } from '../../config/index.ts';
import {
  type Change,
  describeProposal,
  fromStored,
  type Proposal,
  proposalFacts,
  proposalWarning,
  revealed,
  shortPath,
  staleness,
  viewChange,
} from '../../gate/index.ts';
import { type Lesson, readLesson, type StoredLesson } from '../../lessons/file/index.ts';
import { counted, inlineCode } from '../../text/index.ts';

const LABEL_WIDTH = 10;
const MAX_DIFF_LINES = 20;
const OR = new Intl.ListFormat('en', { type: 'disjunction' });

type Style = Parameters<typeof styleText>[0];
/** A row without text is left out. */
type Row = [label: string, text: string | undefined | false, style?: Style];

/** What a proposal would have agents do, for a terminal with this many columns to spare. */
export function proposalCard(workspace: Workspace, proposal: Proposal, columns: number): string {
  const stale = staleness(proposal);
  const changes = stale ? [] : proposal.changes.map(fromStored);
  // A promoted lesson's own file only gains a mark.
  const shown = changes.filter(({ kind }) => proposal.origin !== 'promotion' || kind !== 'lesson');
  return layOut(
    [
      ...shown.flatMap((change) => changeRows(workspace, change)),
      ['Stale', stale, 'yellow'],
      ['Warning', proposalWarning(proposal), 'yellow'],
      ['', `${proposal.id}, ${proposalFacts(proposal)}`, 'dim'],
    ],
    columns,
  );
}

export function lessonCard(workspace: Workspace, lesson: StoredLesson, columns: number, warning?: string): string {
  const file: Row = ['File', shortPath(workspace, lesson.file), 'dim'];
  return layOut([['About', lesson.description], ...lessonRows(lesson), ['Warning', warning, 'yellow'], file], columns);
}

export function colouredDiff(workspace: Workspace, proposal: Proposal): string {
  const lines = describeProposal(workspace, proposal).split('\n').slice(2);
  return lines.map((line) => paint(revealed(line.slice(2)), diffStyle(line.slice(4)))).join('\n');
}

function changeRows(workspace: Workspace, change: Change): Row[] {
  const { action, kind, file, reason, before, after } = change;
  const [was, is] = [before, after].map((text) =>
    kind === 'lesson' && text ? readLesson(text, file).lesson : undefined,
  );
  const why: Row = ['Why', reason];
  if (is) return [...lessonRows(is), ['Was', was?.fix !== is.fix && was?.fix, 'dim'], why];
  if (action === 'DROP') return [['Archive', was?.name ?? shortPath(workspace, file), 'red'], why];
  const lines = viewChange(change)
    .diff.split('\n')
    .filter((line) => /^[+-]\s*\S/.test(line) && !/^.<!-- \/?unloop:[\w-]+ -->$/.test(line));
  const rest = lines.length - MAX_DIFF_LINES;
  return [
    [action === 'NEW' ? 'Create' : 'Change', shortPath(workspace, file), 'bold'],
    ...lines.slice(0, MAX_DIFF_LINES).map((line): Row => ['', `${line[0]} ${line.slice(1)}`, diffStyle(line)]),
    ['', rest > 0 && `The diff has ${counted(rest, 'more line')}.`, 'yellow'],
    why,
  ];
}

function lessonRows(lesson: Lesson): Row[] {
  const { fix, avoid, facts, drift, scope, evidence, unless } = lesson;
  return [
    ['When', describeTrigger(lesson)],
    ['Unless', unless?.length ? OR.format(unless.map(inlineCode)) : undefined],
    ['Do', fix, 'green'],
    ['Avoid', avoid],
    ['Facts', facts],
    ['Drift', drift],
    ['Scope', scope],
    ['Evidence', evidence],
  ];
}

function describeTrigger({ when, guard }: Lesson): string {
  if (when === 'always') return 'In every session';
  const commands = OR.format(when.commands.map(inlineCode));
  if (guard) {
    const paths = OR.format((when.paths ?? []).map(inlineCode));
    const calls = [commands, paths && `an edit of ${paths}`].filter(Boolean);
    return `Before ${OR.format(calls)}, which is refused once a session`;
  }
  const errors = OR.format(when.errors.map((error) => `"${error}"`));
  return `${commands || 'A call'} fails${errors && ` with ${errors}`}`;
}

function diffStyle(line: string): Style | undefined {
  if (line.startsWith('+')) return 'green';
  return line.startsWith('-') ? 'red' : undefined;
}

/** Every text passes through `revealed` before it is coloured, so that none can drive the terminal. */
function layOut(rows: readonly Row[], columns: number): string {
  return rows
    .flatMap(([label, text, style]) =>
      (text ? text.split('\n') : [])
        .flatMap((line) => wrapped(revealed(line), columns - LABEL_WIDTH))
        .map((line, index) => paint((index === 0 ? label : '').padEnd(LABEL_WIDTH), 'cyan') + paint(line, style)),
    )
    .join('\n');
}

function wrapped(line: string, width: number): string[] {
  const pieces = line.match(new RegExp(`.{1,${width}}(?: |$)|.{${width}}`, 'gsu')) ?? [''];
  return pieces.map((piece) => piece.trimEnd());
}

function paint(text: string, style: Style | undefined): string {
  return style ? styleText(style, text) : text;
}
