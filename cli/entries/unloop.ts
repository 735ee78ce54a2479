import { createRequire } from 'node:module';

// Hooks and the service have bundles of their own, so that neither pays for loading the rest.
const [command, ...rest] = process.argv.slice(2);
const wantsHelp = rest.includes('--help') || rest.includes('-h');
const load = createRequire(__filename);

if (command === 'hook' && rest.length > 0 && !wantsHelp) {
  try {
    load('./hook.cjs');
  } catch {
    // Some agents refuse the tool call when a hook fails. `doctor` reports a damaged runtime.
  }
} else if (command === 'serve' && !wantsHelp) {
  load('./serve.cjs');
} else {
  load('./cli.cjs');
}
