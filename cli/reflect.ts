import { resolve } from 'node:path';
import type { Command } from 'commander';
import { findNewestTranscript } from '../agents/index.ts';
import type { Workspace } from '../config/index.ts';
import { callingSession } from '../lessons/publishing/index.ts';
import { reflect, renderDigest } from '../reports/index.ts';
import { throwawayDigester } from '../store/index.ts';
import { print, printJson } from './terminal.ts';
import { currentWorkspace } from './workspace.ts';

export function addReflectCommand(program: Command): void {
  program
    .command('reflect')
    .description('Print a redacted digest of a session, with what is already written on its topics')
    .argument('[transcript]', "by default the calling session's, or else this project's newest")
    .option('--json', 'print it as JSON')
    .action(async (transcript: string | undefined, options: { json?: boolean }) => {
      const workspace = await currentWorkspace();
      const file = transcript === undefined ? await findTranscript(workspace) : resolve(transcript);
      const digest = await reflect(workspace, file, throwawayDigester());
      if (options.json) printJson(digest);
      else print(renderDigest(digest));
    });
}

/** A session that is known and has no transcript gets none: another session's would mislead. */
function findTranscript({ host, project }: Workspace): Promise<string | undefined> {
  const session = callingSession(host)?.id;
  return findNewestTranscript(host, session ? { session } : { project });
}
