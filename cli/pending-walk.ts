import { errorMessage, type Workspace } from '../config/index.ts';
import {
  applyChanges,
  approve,
  describeProposal,
  type Overview,
  type Proposal,
  reject,
  revealed,
  shortPath,
} from '../gate/index.ts';
import { dropLesson } from '../lessons/capture/index.ts';
import { describeFinding, lintLesson, type StoredLesson, trustLessons } from '../lessons/file/index.ts';
import { clearDoubt } from '../lessons/recall/index.ts';
import { printApplied } from './change-list.ts';
import { ask, print, warn } from './terminal.ts';

interface Item {
  describe(): string;
  /** By the word that the user types, or its first letter. */
  answers: Record<string, () => void>;
}

/** One item at a time, one key each. Enter skips, so that no answer is given by accident. */
export async function walkThrough(workspace: Workspace, { proposals, doubtful, untrusted }: Overview): Promise<void> {
  const items = [
    ...proposals.map((proposal) => proposalItem(workspace, proposal)),
    ...doubtful.map((lesson) => doubtfulItem(workspace, lesson)),
    ...untrusted.map((lesson) => untrustedItem(workspace, lesson)),
  ];
  for (const [index, { describe, answers }] of items.entries()) {
    print(`[${index + 1}/${items.length}] ${describe()}`);
    const choice = await choose([...Object.keys(answers), 'skip', 'quit']);
    if (choice === 'quit') return;
    try {
      answers[choice]?.();
    } catch (error) {
      warn(errorMessage(error));
      process.exitCode = 1;
    }
    print();
  }
}

async function choose(words: readonly string[]): Promise<string> {
  for (;;) {
    const answer = await ask(`${words.map((word) => `[${word.charAt(0)}]${word.slice(1)}`).join(', ')}?`);
    if (!answer) return answer === undefined ? 'quit' : 'skip';
    const word = words.find((candidate) => candidate.startsWith(answer.toLowerCase()));
    if (word) return word;
  }
}

function proposalItem(workspace: Workspace, proposal: Proposal): Item {
  return {
    describe: () => describeProposal(workspace, proposal),
    answers: {
      approve: () => printApplied(approve(workspace, proposal.id)),
      reject() {
        reject(workspace, proposal.id);
        print('Rejected.');
      },
    },
  };
}

function doubtfulItem(workspace: Workspace, lesson: StoredLesson): Item {
  const reason = 'It was followed and kept failing.';
  return {
    describe: () => `Doubtful lesson. ${reason}\n${wholeLesson(workspace, lesson)}`,
    answers: {
      archive: () => printApplied(applyChanges(workspace, dropLesson(lesson, { origin: 'user', reason }))),
      keep() {
        clearDoubt(workspace, lesson);
        print('Kept.');
      },
    },
  };
}

function untrustedItem(workspace: Workspace, lesson: StoredLesson): Item {
  const findings = lintLesson(lesson.text, { file: lesson.file, config: workspace.config }).map(describeFinding);
  if (findings.length > 0) {
    const lines = [`Team lesson that cannot be trusted: ${shortPath(workspace, lesson.file)}`, ...findings];
    return { describe: () => lines.join('\n  '), answers: {} };
  }
  return {
    describe: () => `Team lesson. Agents get it once you trust this exact text.\n${wholeLesson(workspace, lesson)}`,
    answers: {
      trust() {
        trustLessons(workspace, [lesson.text]);
        print('Trusted.');
      },
    },
  };
}

function wholeLesson(workspace: Workspace, { file, text }: StoredLesson): string {
  return `  ${shortPath(workspace, file)}\n${revealed(text.trimEnd()).replace(/^/gm, '    ')}`;
}
