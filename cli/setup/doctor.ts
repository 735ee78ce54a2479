import { AGENTS } from '../../agents/index.ts';
import { currentHost, openWorkspace, VERSION } from '../../config/index.ts';
import { type AgentDiagnosis, examine } from '../../setup/index.ts';
import { counted } from '../../text/index.ts';
import { print, printJson } from '../terminal.ts';

const LABELS = { ok: 'ok', warning: 'warn', problem: 'FAIL' };

export async function doctor(options: { json?: boolean }): Promise<void> {
  const checks = await examine(await openWorkspace(currentHost(), process.cwd()));
  const problems = checks.filter(({ level }) => level === 'problem').length;
  if (problems > 0) process.exitCode = 1;
  if (options.json) return printJson({ ok: problems === 0, checks });
  for (const { id, title } of [{ id: undefined, title: `unloop ${VERSION}` }, ...AGENTS]) {
    const rows = checks.filter(({ agent }) => agent === id).map(row);
    if (rows.length > 0) print(`${title}\n${rows.join('\n')}\n`);
  }
  print(problems === 0 ? 'No problems.' : `${counted(problems, 'problem')}.`);
}

function row({ level, check, message, remedy }: AgentDiagnosis): string {
  const lead = `  ${LABELS[level].padEnd(6)}${check.padEnd(14)}`;
  return lead + message + (remedy ? `\n${' '.repeat(lead.length)}${remedy}` : '');
}
