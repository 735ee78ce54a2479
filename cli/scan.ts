import type { Command } from 'commander';
import { JsonReport } from '../reports/json.ts';
import { scan } from '../reports/scan/run.ts';
import { currentWorkspace } from './workspace.ts';

export function addScanCommand(program: Command): void {
  program
    .command('scan')
    .description('Find loops and recurring failures in the transcripts that your agents have kept')
    .argument('[path...]', 'transcripts, or folders of them (default: those of Claude Code and Codex)')
    .option('--json', 'print the findings as JSON')
    .action(run);
}

async function run(paths: string[]): Promise<void> {
  const report = new JsonReport((text) => process.stdout.write(text));
  report.end(await scan(await currentWorkspace(), { paths, onRecovery: (recovery) => report.addRecovery(recovery) }));
}
