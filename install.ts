import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ENTRY_FILE, runtimeFolder } from './config/index.ts';

const SOURCES = [
  'agents',
  'cli',
  'config',
  'detector',
  'gate',
  'hooks',
  'lessons',
  'memory',
  'reports',
  'reviewer',
  'scripts',
  'setup',
  'skills',
  'store',
  'text',
  'package.json',
  'package-lock.json',
];

function lastChange(path: string): number {
  const stats = statSync(path, { throwIfNoEntry: false });
  const inside = stats?.isDirectory() ? readdirSync(path).map((name) => lastChange(join(path, name))) : [];
  return Math.max(stats?.mtimeMs ?? 0, ...inside);
}

const entry = join(runtimeFolder(), ENTRY_FILE);
if (SOURCES.some((source) => lastChange(join(import.meta.dirname, source)) > lastChange(entry))) {
  await (await import('./scripts/build.ts')).build();
}

const { status } = spawnSync(process.execPath, [entry, 'install', ...process.argv.slice(2)], { stdio: 'inherit' });
process.exitCode = status ?? 1;
