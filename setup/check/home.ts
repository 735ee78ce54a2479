import { randomUUID } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Diagnosis } from '../../agents/index.ts';
import { errorCode, errorMessage, isDisabled, type Workspace } from '../../config/index.ts';
import { markersProblem } from '../../lessons/corrections/index.ts';
import { errorLogFile, readErrorLog, SET_ASIDE_SUFFIX, writeAtomically } from '../../store/index.ts';
import { ago, counted } from '../../text/index.ts';
import { filesIn } from '../runtime.ts';
import { obstacleToWriting } from '../saved-file.ts';

const MAX_NAMED = 5;

export function checkConfig(workspace: Workspace): Diagnosis[] {
  const { configProblems, host } = workspace;
  const remedy = 'Mend that file. Until then the hooks go without it.';
  const faults = [...configProblems, markersProblem(workspace) ?? []]
    .flat()
    .map((message): Diagnosis => ({ check: 'config', level: 'problem', message, remedy }));
  if (isDisabled(host)) {
    faults.push({
      check: 'config',
      level: 'warning',
      message: 'UNLOOP_DISABLE turns every hook off',
      remedy: 'Unset it.',
    });
  }
  return faults.length > 0 ? faults : [{ check: 'config', level: 'ok', message: 'valid' }];
}

export function checkHome({ home }: Workspace): Diagnosis[] {
  const obstacle = tryToWrite(home);
  if (!obstacle) return [{ check: 'home', level: 'ok', message: home }];
  const message = `cannot write to ${home} (${obstacle}), so nothing is recorded`;
  const remedy = 'Free some space, mend its permissions, or set UNLOOP_HOME.';
  return [{ check: 'home', level: 'problem', message, remedy }];
}

/** Really writes: a full disk passes a permission check, and hooks that cannot write cannot log that either. */
function tryToWrite(home: string): string | undefined {
  const file = join(home, `${randomUUID()}.tmp`);
  try {
    if (!existsSync(home)) return obstacleToWriting(file);
    writeAtomically(file, 'doctor');
    rmSync(file);
    return undefined;
  } catch (error) {
    return errorCode(error) ?? errorMessage(error);
  }
}

export function checkSetAside({ home }: Workspace): Diagnosis[] {
  const files = filesIn(home).filter((file) => file.endsWith(SET_ASIDE_SUFFIX));
  if (files.length === 0) return [];
  const message = `${counted(files.length, 'garbled file')} set aside in ${home}: ${someOf(files)}`;
  return [
    {
      check: 'state',
      level: 'warning',
      message,
      remedy: `Work went on without them. Delete the *${SET_ASIDE_SUFFIX} files.`,
    },
  ];
}

export function checkErrorLog({ home, now }: Workspace): Diagnosis[] {
  const errors = readErrorLog(home);
  const newest = errors.at(-1);
  if (!newest) return [{ check: 'errors', level: 'ok', message: 'none logged' }];
  const counts = new Map<string, number>();
  for (const { kind, where } of errors) counts.set(`${kind} in ${where}`, (counts.get(`${kind} in ${where}`) ?? 0) + 1);
  const kinds = [...counts].sort(([, one], [, other]) => other - one).map(([kind, count]) => `${kind} (${count})`);
  const message = `${counted(errors.length, 'error')} logged, the last ${ago(newest.at, now)}: ${someOf(kinds)}`;
  const remedy = `If they go on, report a bug with ${errorLogFile(home)}, which holds none of your text. Delete errors.log* to start afresh.`;
  return [{ check: 'errors', level: 'warning', message, remedy }];
}

export function someOf(items: readonly string[]): string {
  return items.slice(0, MAX_NAMED).join(', ') + (items.length > MAX_NAMED ? ', and more' : '');
}
