import { join } from 'node:path';
import { runCached } from './cached-script.ts';

declare const BUILDING_NODE: string;

// Hooks and the service have bundles of their own, so that neither pays for loading the rest.
const [command, ...rest] = process.argv.slice(2);
const wantsHelp = rest.includes('--help') || rest.includes('-h');

if (command === 'hook' && rest.length > 0 && !wantsHelp) {
  try {
    runCached(join(__dirname, 'hook.cjs'), require, BUILDING_NODE);
  } catch {
    // Some agents refuse the tool call when a hook fails. `doctor` reports a damaged runtime.
  }
} else {
  require(join(__dirname, command === 'serve' && rest.length === 0 ? 'serve.cjs' : 'cli.cjs'));
}
