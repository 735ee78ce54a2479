import { AGENTS, findAgent } from '../../agents/index.ts';
import { runHookCommand } from '../../hooks/index.ts';

const [id, eventName] = process.argv.slice(3);
const agent = findAgent(id);

// Always exit 0, even on wrong usage: to most agents another code means "refuse the call".
const exit = (): never => process.exit(0);
process.on('uncaughtException', exit);
if (agent) runHookCommand(agent, eventName?.startsWith('-') ? undefined : eventName).then(exit, exit);
else process.stderr.write(`unloop: unknown agent; use one of ${AGENTS.map((known) => known.id).join(', ')}\n`);
