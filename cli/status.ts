import type { Command } from 'commander';
import { currentHost, openWorkspace } from '../config/index.ts';
import { readStatus, renderStatus } from '../reports/index.ts';
import { print, printJson } from './terminal.ts';

export function addStatusCommand(program: Command): void {
  program
    .command('status')
    .description('Show what unloop has done, and why each recent note was given')
    .option('--json', 'print it as JSON')
    .action(async (options: { json?: boolean }) => {
      const workspace = await openWorkspace(currentHost(), process.cwd());
      const status = await readStatus(workspace);
      if (options.json) printJson(status);
      else print(renderStatus(status, workspace.now));
    });
}
