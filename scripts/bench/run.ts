import { build } from '../build.ts';
import { installAgents, runOffline } from '../real-agents.ts';
import { benchCommand, benchRelay, benchRollout } from './command.ts';
import type { Figure } from './measure.ts';
import { benchRealClaude } from './real-claude.ts';
import { benchScan } from './scan.ts';
import { benchGuards, benchService, benchServiceMemory } from './service.ts';

const BENCHMARKS: Record<string, () => Promise<Figure[]>> = {
  claude: benchRealClaude,
  command: benchCommand,
  relay: benchRelay,
  service: benchService,
  guards: benchGuards,
  memory: benchServiceMemory,
  rollout: benchRollout,
  scan: benchScan,
};
const OFFLINE = '--offline';

const args = process.argv.slice(2);
const chosen = args.filter((arg) => arg !== OFFLINE);
const names = chosen.length > 0 ? chosen : Object.keys(BENCHMARKS);

if (names.some((name) => !Object.hasOwn(BENCHMARKS, name))) {
  console.error(`Usage: npm run bench -- [${Object.keys(BENCHMARKS).join('] [')}]`);
  process.exitCode = 2;
} else if (names.includes('claude') && !args.includes(OFFLINE)) {
  await installAgents();
  process.exitCode = await runOffline([process.execPath, ...process.execArgv, import.meta.filename, OFFLINE, ...names]);
} else {
  await build();
  console.log('| What | Measured | Target | Met |\n|---|---|---|---|');
  for (const name of names) {
    for (const { what, measured, target, isMet } of (await BENCHMARKS[name]?.()) ?? []) {
      console.log(`| ${what} | ${measured} | ${target} | ${isMet ? 'yes' : 'no'} |`);
      if (!isMet) process.exitCode = 1;
    }
  }
}
