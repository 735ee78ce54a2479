import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { currentHost, findProject, unloopHome } from '../../config/index.ts';
import { followProject } from '../../hooks/index.ts';

/** Before a command, so that a new clone has its lessons, and after it, so that a project's first one can follow it. */
export function recordCheckout(_program: Command, command: Command): void {
  const { dryRun, printHookConfig } = command.opts();
  if (dryRun || printHookConfig || command.name() === 'replay') return;
  const home = unloopHome(currentHost());
  if (existsSync(join(home, 'projects'))) followProject({ home, project: findProject(process.cwd(), home) });
}
