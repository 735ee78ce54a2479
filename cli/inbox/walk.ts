import { styleText } from 'node:util';
import { intro, isCancel, log, outro, selectKey } from '@clack/prompts';
import { errorMessage, type Workspace } from '../../config/index.ts';
import {
  type Applied,
  applyChanges,
  approve,
  findProposal,
  type Overview,
  type Proposal,
  reject,
  revealed,
  staleness,
} from '../../gate/index.ts';
import { dropLesson } from '../../lessons/capture/index.ts';
import { describeFinding, lintLesson, type StoredLesson, trustLessons } from '../../lessons/file/index.ts';
import { clearDoubt } from '../../lessons/recall/index.ts';
import { approveInto } from '../../lessons/sharing/index.ts';
import { counted, plainText } from '../../text/index.ts';
import { colouredDiff, lessonCard, proposalCard } from './card.ts';
import { editProposal, wordedChanges } from './edit.ts';

const MIN_COLUMNS = 40;
const MAX_COLUMNS = 100;
/** Taken by the line that runs down the left. */
const MARGIN = 4;

interface Choice {
  key: string;
  label: string;
  /** Returns what was done, when that answers the item. Otherwise the user is asked again. */
  run(): string | undefined | Promise<undefined>;
}

interface Item {
  title: string;
  card: string;
  choices: Choice[];
}

/** One card at a time, one key each. Enter skips, so that no answer is given by accident. */
export async function walkThrough(workspace: Workspace, { proposals, doubtful, untrusted }: Overview): Promise<void> {
  // Each is read when its turn comes, since an edit or an earlier answer may have changed it.
  const items = [
    ...proposals.map((proposal) => () => proposalItem(workspace, findProposal(workspace, proposal.id))),
    ...doubtful.map((lesson) => () => doubtfulItem(workspace, lesson)),
    ...untrusted.map((lesson) => () => untrustedItem(workspace, lesson)),
  ];
  intro(styleText('bold', `unloop: ${items.length} to look at`));
  let left = items.length;
  for (const [index, read] of items.entries()) {
    const outcome = await settle(read, `${index + 1}/${items.length}`);
    if (outcome === 'quit') break;
    if (outcome === 'answered') left--;
  }
  outro(left === 0 ? 'All answered.' : `${counted(left, 'item')} left for later.`);
}

async function settle(read: () => Item, place: string): Promise<'answered' | 'skipped' | 'quit'> {
  for (let shown = ''; ; ) {
    let choice: Choice | undefined;
    try {
      const { title, card, choices } = read();
      if (card !== shown) log.step(`${styleText('dim', place)} ${styleText('bold', revealed(title))}\n\n${card}`);
      shown = card;
      const options = [{ key: 's', label: 'Skip' }, ...choices, { key: 'q', label: 'Quit' }];
      const key = await selectKey({
        message: 'Press a key',
        options: options.map(({ key: value, label }) => ({ value, label })),
      });
      if (isCancel(key) || key === 'q') return 'quit';
      choice = choices.find((one) => one.key === key);
      if (!choice) return 'skipped';
      const done = await choice.run();
      if (done === undefined) continue;
      log.success(plainText(done));
      return 'answered';
    } catch (error) {
      log.error(plainText(errorMessage(error)));
      process.exitCode = 1;
      if (!choice) return 'skipped';
    }
  }
}

function proposalItem(workspace: Workspace, proposal: Proposal): Item {
  const { id, title } = proposal;
  const canApply = !staleness(proposal);
  const choices: (Choice | false)[] = [
    canApply && { key: 'a', label: 'Approve', run: () => applied('Approved', approve(workspace, id)) },
    canApply &&
      wordedChanges(proposal).length > 0 && {
        key: 'e',
        label: 'Edit',
        run: () => editProposal(workspace, id).then(() => undefined),
      },
    canShare(workspace, proposal) && {
      key: 't',
      label: 'Share with the team',
      run: () => applied('Saved in .unloop/lessons, for you to commit', approveInto(workspace, id, 'team')),
    },
    { key: 'r', label: 'Reject', run: () => `Rejected. \`unloop undo ${reject(workspace, id).id}\` takes it back.` },
    { key: 'd', label: 'Show the diff', run: () => void log.message(colouredDiff(workspace, proposal)) },
  ];
  return { title, card: proposalCard(workspace, proposal, columns()), choices: choices.filter((one) => one !== false) };
}

/** A draft that cannot go to the team as it is keeps the choice, which then says why. */
function canShare(workspace: Workspace, proposal: Proposal): boolean {
  const isDraft = proposal.changes.every(({ kind, action }) => kind === 'lesson' && action !== 'DROP');
  return isDraft && workspace.project.gitFolder !== undefined && !staleness(proposal);
}

function doubtfulItem(workspace: Workspace, lesson: StoredLesson): Item {
  const reason = 'It was followed and kept failing.';
  const archive = (): string =>
    applied('Archived', applyChanges(workspace, dropLesson(lesson, { origin: 'user', reason })));
  const keep = (): string => {
    clearDoubt(workspace, lesson);
    return 'Kept.';
  };
  return {
    title: `Doubtful lesson ${lesson.name}`,
    card: lessonCard(workspace, lesson, columns(), reason),
    choices: [
      { key: 'a', label: 'Archive', run: archive },
      { key: 'k', label: 'Keep', run: keep },
    ],
  };
}

function untrustedItem(workspace: Workspace, lesson: StoredLesson): Item {
  const findings = lintLesson(lesson.text, { file: lesson.file, config: workspace.config }).map(describeFinding);
  const card = lessonCard(workspace, lesson, columns(), findings.join('\n'));
  if (findings.length > 0) return { title: `Team lesson ${lesson.name} cannot be trusted`, card, choices: [] };
  const trust = (): string => {
    trustLessons(workspace, [lesson.text]);
    return 'Trusted.';
  };
  const show = (): undefined => void log.message(lesson.text.trimEnd().split('\n').map(revealed));
  return {
    title: `Team lesson ${lesson.name}: agents get it once you trust it`,
    card,
    choices: [
      { key: 't', label: 'Trust this text', run: trust },
      { key: 'd', label: 'Show the file', run: show },
    ],
  };
}

function applied(verb: string, { id }: Applied): string {
  return `${verb}. \`unloop undo ${id}\` takes it back.`;
}

function columns(): number {
  return Math.min(Math.max(process.stdout.columns || MAX_COLUMNS, MIN_COLUMNS), MAX_COLUMNS) - MARGIN;
}
