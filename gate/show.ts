import { relative, sep } from 'node:path';
import { structuredPatch } from 'diff';
import { errorMessage, isInside, type Workspace } from '../config/index.ts';
import { counted, oneLine, plainText } from '../text/index.ts';
import type { Change } from './change-list.ts';
import type { Proposal, StoredChange } from './inbox.ts';
import { staleness } from './staleness.ts';
import { fromStored } from './stored-change.ts';
import { warningOf } from './warning.ts';

const CONTEXT_LINES = 2;
/** These move or tidy lessons, and bring no fix that could be proven. */
const REARRANGING = ['promotion', 'curation', 'review'];
const MAX_REASON_LENGTH = 300;

/** A change as a person reads it. */
export interface ChangeView extends Pick<Change, 'action' | 'kind' | 'file' | 'reason'> {
  diff: string;
  /** Why it can no longer be applied. The diff then has the new lines alone. */
  conflict?: string;
}

export function viewChange({ action, kind, file, reason, before = '', after = '' }: Change): ChangeView {
  const { hunks } = structuredPatch(file, file, before, after, '', '', { context: CONTEXT_LINES });
  const lines = hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) =>
    action === 'EDIT' ? [`@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`, ...lines] : lines,
  );
  return { action, kind, file, reason, diff: lines.join('\n') };
}

export function viewStored(stored: StoredChange): ChangeView {
  try {
    return viewChange(fromStored(stored));
  } catch (error) {
    const { action, kind, file, reason, splices } = stored;
    const after = splices.map(({ insert }) => insert).join('');
    return { ...viewChange({ action: 'NEW', kind, file, reason, after }), action, conflict: errorMessage(error) };
  }
}

/** None for a proposal that can no longer be applied. */
export function proposalWarning(proposal: Proposal): string | undefined {
  return staleness(proposal) ? undefined : warningOf(proposal.changes.map(fromStored), proposal.root);
}

export function warningLines(warning: string | undefined): string[] {
  return warning ? [`  Warning: ${warning}`] : [];
}

/** Where it comes from, whom it is for, and whether its fix was seen to work. */
export function proposalFacts({ origin, project, isProofSeen, isEdited, changes }: Proposal): string {
  const hasNewLesson =
    !REARRANGING.includes(origin) && changes.some(({ kind, action }) => kind === 'lesson' && action !== 'DROP');
  const proof = isProofSeen ? 'unloop saw the fix succeed' : hasNewLesson && 'unloop did not see the fix succeed';
  const scope = project === undefined ? 'for all projects' : 'for this project';
  return [`from ${origin}`, isEdited && 'edited by you', scope, proof].filter(Boolean).join('; ');
}

export function describeProposal(workspace: Workspace, proposal: Proposal): string {
  const { id, title, changes } = proposal;
  const body = describeChanges(workspace, changes.map(viewStored));
  const warning = warningLines(proposalWarning(proposal));
  return [`${id}  ${title}`, `  ${proposalFacts(proposal)}`, ...warning, body].join('\n');
}

/** Past `maxChanges`, the rest are only counted. */
export function describeChanges(workspace: Workspace, views: readonly ChangeView[], maxChanges = views.length): string {
  const shown = views
    .slice(0, maxChanges)
    .flatMap(({ action, file, reason, diff, conflict }) => [
      `  ${action} ${shortPath(workspace, file)}`,
      `    Why: ${oneLine(reason, MAX_REASON_LENGTH)}`,
      ...(conflict ? [`    Cannot be approved: ${conflict}`] : []),
      ...(diff === '' ? [] : diff.split('\n').map((line) => `    ${revealed(line)}`)),
    ]);
  const rest = views.length - maxChanges;
  return [...shown, ...(rest > 0 ? [`  … and changes to ${counted(rest, 'more file')}`] : [])].join('\n');
}

export function shortPath({ project, host }: Workspace, file: string): string {
  const isHomeProject = isInside(host.userHome, project.root);
  if (!isHomeProject && isInside(file, project.root)) return oneLine(relative(project.root, file), file.length);
  return oneLine(isInside(file, host.userHome) ? `~${sep}${relative(host.userHome, file)}` : file, file.length + 2);
}

/** What is approved must be what was seen, so a hidden character is spelt out rather than dropped. */
export function revealed(line: string): string {
  return line.replace(/\p{C}/gu, (mark) => plainText(mark) || `\\u{${mark.codePointAt(0)?.toString(16)}}`);
}
