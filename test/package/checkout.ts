import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { repository } from '../support/sandbox.ts';

const LEFT_OUT = ['.git', 'node_modules', 'dist', 'test'];
/** Large tools that no build uses. Their manifests are enough. */
const UNUSED = /biome|typescript|playwright|vite|rollup|lightningcss|fast-check|@types/;

/** The checkout as it is now, committed or not. Packing the real one would rebuild `dist` under the other tests. */
export function copyCheckout(folder) {
  for (const name of readdirSync(repository).filter((entry) => !LEFT_OUT.includes(entry))) {
    cpSync(join(repository, name), join(folder, name), { recursive: true });
  }
}

/** Points a copy's lock file at the checkout's own packages, so that `npm ci` there needs no network and no cache. */
export async function serveDependencies(folder) {
  const lockFile = join(folder, 'package-lock.json');
  const lock = JSON.parse(readFileSync(lockFile, 'utf8'));
  const paths = Object.keys(lock.packages).filter(Boolean);
  const server = createServer(({ url }, response) => {
    const name = paths[Number.parseInt(url.slice(1), 10)] ?? 'unknown';
    const path = join(repository, name);
    if (!existsSync(path)) return response.writeHead(404).end();
    const content = basename(path) + (UNUSED.test(name) ? '/package.json' : '');
    spawn('tar', ['-cf', '-', '--exclude=node_modules', content], { cwd: dirname(path) }).stdout.pipe(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const address = `http://127.0.0.1:${server.address().port}`;
  for (const [index, path] of paths.entries()) {
    Object.assign(lock.packages[path], { resolved: `${address}/${index}.tgz`, integrity: undefined });
  }
  writeFileSync(lockFile, JSON.stringify(lock));
  return address;
}
