import { join } from 'node:path';
import { type AnswerAlone, runHookCommand } from '../../hooks/index.ts';
import { loadCached } from './cached-script.ts';

// This file holds the relay. The pipeline, the service and the CLI have bundles of their own, so none pays for the rest.
const [command, ...rest] = process.argv.slice(2);
const wantsHelp = rest.includes('--help') || rest.includes('-h');

if (command === 'hook' && rest.length > 0 && !wantsHelp) {
  // Always exit 0, even on wrong usage or with a damaged runtime: to most agents another code means "refuse the call".
  const exit = (): never => process.exit(0);
  process.on('uncaughtException', exit);
  const alone: AnswerAlone = (call, fault) => {
    const { answerAlone } = loadCached(join(__dirname, 'hook.cjs'), require) as { answerAlone: AnswerAlone };
    return answerAlone(call, fault);
  };
  runHookCommand(rest, alone).then(exit, exit);
} else {
  require(join(__dirname, command === 'serve' && rest.length === 0 ? 'serve.cjs' : 'cli.cjs'));
}
