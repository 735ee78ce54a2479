// A `command` backend that does what the JSON file in its first argument says, and records each run beside it.
import { spawn } from 'node:child_process';
import { appendFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const scriptFile = process.argv[2];
const script = JSON.parse(readFileSync(scriptFile, 'utf8'));
const prompt = script.deaf ? '' : await text(process.stdin);

const stubborn = 'process.on("SIGTERM", () => {}); setInterval(() => {}, 1000)';
const child = script.child ? spawn(process.execPath, ['-e', stubborn], { stdio: 'inherit' }) : undefined;
child?.unref();
const run = {
  prompt,
  env: process.env,
  cwd: process.cwd(),
  files: readdirSync('.'),
  worker: process.ppid,
  pids: [process.pid, child?.pid].filter(Boolean),
};
appendFileSync(`${scriptFile}.runs`, `${JSON.stringify(run)}\n`);

process.on('SIGTERM', () => {});
while (script.waits && existsSync(scriptFile) && !existsSync(`${scriptFile}.go`)) await sleep(20);
if (script.flood) {
  process[script.flood].on('error', () => {});
  while (existsSync(scriptFile)) await new Promise((done) => process[script.flood].write('x'.repeat(65536), done));
}

const verdict = {
  requestId: /^Request id: (\w+)$/m.exec(prompt)?.[1],
  verdict: 'novel_exploration',
  confidence: 0.9,
  lesson: null,
  reason: 'A scripted reason.',
  nextAction: 'keep_going',
  ...script.verdict,
};
console.log((script.print ?? 'VERDICT').replace('VERDICT', () => JSON.stringify(verdict)));
process.exitCode = script.exitCode ?? 0;
