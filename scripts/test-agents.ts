import { resolve } from 'node:path';
import { errorMessage } from '../config/errors.ts';
import { installAgents, runOffline } from './real-agents.ts';

const ROOT = resolve(import.meta.dirname, '..');
const vitest = [process.execPath, resolve(ROOT, 'node_modules/vitest/vitest.mjs'), 'run'];
const config = ['--config', resolve(ROOT, 'test/real-agents/vitest.config.ts')];

try {
  // Tried first, so that a machine that cannot run the agents does not download them.
  await runOffline(['true']);
  await installAgents();
  process.exitCode = await runOffline([...vitest, ...config, ...process.argv.slice(2)]);
} catch (error) {
  console.error(errorMessage(error));
  process.exitCode = 1;
}
