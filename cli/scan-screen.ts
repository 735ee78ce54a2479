import { setFlagsFromString } from 'node:v8';
import type { Host, Workspace } from '../config/index.ts';
import { inboxFull } from '../hooks/index.ts';
import {
  type Proposals,
  progressBar,
  projectName,
  type Scan,
  type ScanOptions,
  scan,
  terminalReport,
} from '../reports/index.ts';
import { counted, oneLine } from '../text/index.ts';
import { print } from './terminal.ts';

const REDRAW_MS = 80;
const DEFAULT_COLUMNS = 100;
const PROPOSALS_SHOWN = 10;
const TITLE_LENGTH = 90;
const CLEAR_LINE = '\r\u001b[K';

export async function scanWithProgress(workspace: Workspace, options: ScanOptions): Promise<Scan> {
  // With memory to spare V8 lets the garbage of very long lines grow to several times what is in use.
  setFlagsFromString('--heap-growing-percent=30');
  const { stderr, stdout } = process;
  // Recoveries are printed as they are found, and would run into the bar.
  if (!isCapable(stderr, workspace.host) || (options.onRecovery && stdout.isTTY)) return scan(workspace, options);
  let drawnAt = -REDRAW_MS;
  const onProgress = (done: number, total: number): void => {
    if (performance.now() - drawnAt < REDRAW_MS) return;
    drawnAt = performance.now();
    stderr.write(CLEAR_LINE + progressBar(done, total, stderr.columns || DEFAULT_COLUMNS));
  };
  try {
    return await scan(workspace, { ...options, onProgress });
  } finally {
    stderr.write(CLEAR_LINE);
  }
}

/** Not through `print`, which would strip the colours. */
export function showReport(result: Scan, host: Host, stdout: NodeJS.WriteStream = process.stdout): void {
  const screen = {
    columns: stdout.columns || DEFAULT_COLUMNS,
    hasColour: isCapable(stdout, host) && !host.env.NO_COLOR,
  };
  stdout.write(`${terminalReport(result, screen).join('\n')}\n`);
}

export function showProposals(
  { added, displaced, withoutProject, vague }: Proposals,
  { project: here }: Workspace,
): void {
  if (added.length === 0) print('No new lesson to propose.');
  else print(`Proposed ${counted(added.length, 'lesson')}:`);
  for (const { id, title, project, warning } of added.slice(0, PROPOSALS_SHOWN)) {
    print(`  ${id}  ${oneLine(title, TITLE_LENGTH)} (${project ? projectName(project) : 'all projects'})`);
    if (warning) print(`    Warning: ${warning}`);
  }
  if (added.length > PROPOSALS_SHOWN) print(`  and ${added.length - PROPOSALS_SHOWN} more`);
  const areAllHere = added.every(({ project }) => !project || project.id === here.id);
  if (added.length > 0)
    print(`\`unloop pending\`${areAllHere ? '' : ", run in a lesson's project,"} shows them for approval.`);
  if (displaced > 0) print(inboxFull(displaced));
  if (withoutProject > 0)
    print(`Left out: ${counted(withoutProject, 'fix', 'fixes')} from projects whose folder is not on this machine.`);
  if (vague > 0) print(`Left out: ${counted(vague, 'fix', 'fixes')} whose failure has no words to recognise it by.`);
}

function isCapable(stream: NodeJS.WriteStream, host: Host): boolean {
  return stream.isTTY && host.env.TERM !== 'dumb';
}
