import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { styleText } from 'node:util';
import { build } from '../build.ts';
import { BIN, runNode, scratchUser } from '../scratch-user.ts';
import { type Heard, StandInAgent } from './stand-in-agent.ts';

/** A project whose tests need a build first, which nothing in it says. */
const PROJECT = {
  'package.json': JSON.stringify({ name: 'shop', scripts: { build: 'node build.cjs', test: 'node test.cjs' } }),
  'build.cjs': "fs = require('fs'); fs.mkdirSync('dist'); fs.writeFileSync('dist/prices.js', 'exports.tea = 3');",
  'test.cjs': "require('assert').equal(require('./dist/prices.js').tea, 3); console.log('1 test passed');",
};

const user = scratchUser();
const isColoured = process.stdout.isTTY && !process.env.NO_COLOR;
const paint = (style: Parameters<typeof styleText>[0], text: string): string =>
  isColoured ? styleText(style, text) : text;
const indented = (text: string): string => text.replace(/^/gm, '    ');

function chapter(title: string): void {
  console.log(`\n${paint('bold', title)}`);
}

function show({ toModel, toUser }: Heard): void {
  for (const text of toModel) console.log(`  to the model:\n${paint('cyan', indented(text))}`);
  for (const text of toUser) console.log(`  to you:\n${paint('yellow', indented(text))}`);
}

function shell(agent: StandInAgent, command: string): Heard {
  const { output, exitCode, ...heard } = agent.run(command);
  const gist = exitCode === 0 ? /^\d.*/m.exec(output) : /^Error: .*/m.exec(output);
  console.log(`  $ ${command}\n${paint('dim', indented(`exit ${exitCode}${gist ? `: ${gist[0]}` : ''}`))}`);
  show(heard);
  return heard;
}

function unloop(...args: string[]): void {
  console.log(`  $ unloop ${args.join(' ')}\n${indented(runNode(user, [BIN, ...args]))}`);
}

function insist(isTrue: boolean, what: string): void {
  if (!isTrue) throw new Error(`The demo failed: ${what}`);
}

await build();
for (const [name, text] of Object.entries(PROJECT)) writeFileSync(join(user.project, name), text);

chapter('1. Install the hooks into a temporary home');
runNode(user, [BIN, 'install', '--with-hooks', '--agent', 'claude', '--transport', 'command', '--yes']);
console.log(`  ${user.userHome}. A script plays the agent; the commands and the hooks are real.`);

chapter('2. First session: the agent retries blindly, is reminded, and finds the fix');
const first = new StandInAgent(user);
show(first.fire('SessionStart', { source: 'startup' }));
shell(first, 'npm test');
insist(shell(first, 'npm test').toModel.length > 0, 'the blind retry got no reminder');
shell(first, 'npm run build');
shell(first, 'npm test');
show(first.fire('Stop'));

function laterSession(expected: string): void {
  rmSync(join(user.project, 'dist'), { recursive: true });
  const agent = new StandInAgent(user);
  show(agent.fire('SessionStart', { source: 'startup' }));
  const note = shell(agent, 'npm test').toModel.join();
  insist(note.includes(expected) && note.includes('npm run build'), `the failure came without "${expected}"`);
  shell(agent, 'npm run build');
  shell(agent, 'npm test');
  show(agent.fire('Stop'));
}

chapter('3. Second session, on a clean checkout: a hint comes with the first failure. Nobody has approved anything');
laterSession('Hint (unconfirmed');

chapter('4. unloop has also drafted a lesson, and tested it on both sessions. You read it and save it');
unloop('pending');
unloop('approve', '--all', '--yes');

chapter('5. Third session: the lesson comes with the failure');
laterSession('Known failure');

chapter('6. What unloop did, and why');
unloop('status');
