import { existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Command } from 'commander';
import { faultOfPath, listFiles, transcriptFolders } from '../agents/index.ts';
import { UserError, type Workspace } from '../config/index.ts';
import {
  draftsFromScan,
  findCoverage,
  htmlReport,
  isReport,
  JsonReport,
  lessonRecords,
  occurrencesOf,
  parseSince,
  proposeLessons,
  usualFix,
} from '../reports/index.ts';
import { openDigester, writeAtomically } from '../store/index.ts';
import { counted } from '../text/index.ts';
import { confirmAndApply } from './change-list.ts';
import { scanWithProgress, showProposals, showReport } from './scan-screen.ts';
import { ask, confirm, isInteractive, print, warn } from './terminal.ts';
import { currentWorkspace } from './workspace.ts';

const LESSONS_OFFERED = 3;

interface Options {
  since?: string;
  project?: string;
  json?: boolean;
  html?: string;
  propose?: boolean;
  yes?: boolean;
}

export function addScanCommand(program: Command): void {
  program
    .command('scan')
    .description('Find loops and recurring failures in the transcripts that your agents have kept')
    .argument('[path...]', 'transcripts, or folders of them (default: those that your agents keep)')
    .option('--since <when>', 'only calls from then on: an age such as 30d, or a date such as 2026-06-01')
    .option('--project <folder>', 'only this project, by its folder or its name')
    .option('--json', 'print the findings as JSON')
    .option('--html <file>', 'also write the findings as one self-contained page')
    .option('--propose', 'turn recurring fixes into pending lessons')
    .option('-y, --yes', 'let --html replace a file that is not an earlier report')
    .action(run);
}

async function run(named: string[], options: Options): Promise<void> {
  const workspace = await currentWorkspace();
  const since = options.since === undefined ? undefined : parseSince(options.since, workspace.now);
  const paths = await usablePaths(named);
  if (named.length > 0 && paths.length === 0) return;
  const page = options.html === undefined ? undefined : await pageFile(options.html, options);
  const json = options.json ? new JsonReport((text) => process.stdout.write(text)) : undefined;
  const result = await scanWithProgress(workspace, {
    paths,
    since,
    project: options.project,
    digest: options.propose ? openDigester(workspace.home) : undefined,
    withTimelines: page !== undefined,
    onRecovery: json && ((recovery) => json.addRecovery(recovery)),
  });
  const { findings } = result;
  const proposals = options.propose ? await proposeLessons(workspace, findings) : undefined;
  await findCoverage(workspace, findings);
  if (page) writeAtomically(page, htmlReport(findings, lessonRecords(workspace, findings), workspace.now));
  if (json) return json.end(result, proposals?.added);

  showReport(result, workspace.host);
  const hasFixes = findings.failures.recurring.some((failure) =>
    usualFix(occurrencesOf(failure).filter(({ coveredBy }) => coveredBy?.kind !== 'lesson')),
  );
  if (proposals || page || hasFixes) print();
  if (proposals) showProposals(proposals, workspace);
  else if (hasFixes) print('Add --propose to turn these fixes into lessons for you to approve.');
  if (page) print(`Wrote ${options.html}.`);
}

/** The end of an interactive install. Nothing is saved but the lessons that the user says yes to. */
export async function offerScan(workspace: Workspace): Promise<void> {
  const files = isInteractive() ? listFiles(await transcriptFolders(workspace.host)) : [];
  if (files.length === 0) return;
  const answer = await ask(`Look through ${counted(files.length, 'transcript')} for fixes worth keeping? [Y/n]`);
  if (answer === undefined || !/^(y|yes|)$/i.test(answer)) return;
  const result = await scanWithProgress(workspace, { digest: openDigester(workspace.home) });
  await findCoverage(workspace, result.findings);
  showReport(result, workspace.host);
  let offered = 0;
  for await (const draft of draftsFromScan(workspace, result.findings)) {
    print();
    if (++offered > LESSONS_OFFERED) return print('There are more: `unloop scan --propose` drafts them all.');
    print(`A lesson for ${draft.list.everywhere ? 'all projects' : draft.workspace.project.root}:`);
    await confirmAndApply(draft.workspace, draft.list, {});
  }
}

/** A bad path is told and fails the command, but one empty file among a wildcard's many must not cost the report. */
async function usablePaths(named: readonly string[]): Promise<string[]> {
  const usable: string[] = [];
  for (const path of named) {
    const fault = await faultOfPath(path);
    if (fault) warn(fault);
    else usable.push(path);
  }
  if (usable.length < named.length) process.exitCode = 1;
  return usable;
}

/** Settled before a long scan. `scan --html session.jsonl` is an easy slip, and must not cost the transcript. */
async function pageFile(name: string, options: Options): Promise<string> {
  const file = resolve(name);
  if (!existsSync(dirname(file))) throw new UserError(`--html ${name}: there is no folder ${dirname(file)}`);
  if (!existsSync(file)) return file;
  if (!statSync(file).isFile()) throw new UserError(`--html ${name}: expected the name of a file to write`);
  if (isReport(file)) return file;
  warn(`${name} exists, and is not an earlier report.`);
  if (await confirm('Replace it?', options)) return file;
  throw new UserError('Nothing was written.');
}
