// Scanning against merely parsing: npm run build && npx tsx scripts/bench/scan.ts [MEGABYTES]
import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { MINUTE } from '../../config/durations.ts';
import { counted } from '../../text/plain-text.ts';
import { claudeRows } from '../sample/claude.ts';
import { codexRows } from '../sample/codex.ts';
import { edited, jsonLines, ran, read, type SampleSession, type SampleStep } from '../sample/session.ts';
import { mishap, seededRandom } from '../sample/write.ts';
import { BIN } from '../scratch-user.ts';
import { type Figure, median, ratio } from './measure.ts';

const MEGABYTE = 1e6;
const ROUNDS = 3;
const TASKS_IN_SESSION = 20;
const PROJECTS = ['shop', 'billing', 'search'];

const PARSE_EVERY_LINE = `
const { createReadStream, readdirSync } = require('node:fs');
(async () => {
  const folder = process.argv[1];
  for (const name of readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.jsonl'))) {
    const input = createReadStream(require('node:path').join(folder, name));
    for await (const line of require('node:readline').createInterface({ input })) JSON.parse(line);
  }
})();`;
const REPORT_USAGE = `process.on('exit', () =>
  require('node:fs').writeFileSync(process.env.USAGE_FILE, JSON.stringify(process.resourceUsage())));`;

interface Cost {
  wall: number;
  cpu: number;
  peakMegabytes: number;
}

type Round = Record<'scan' | 'parse' | 'quarter', Cost>;

/** Medians of alternating runs, on generated transcripts of which a quarter are one single file. */
export async function benchScan(megabytes = 1000): Promise<Figure[]> {
  const scratch = mkdtempSync(join(tmpdir(), 'unloop-bench-'));
  try {
    const all = join(scratch, 'transcripts');
    const { bytes, calls } = generate(all, megabytes * MEGABYTE);
    writeFileSync(join(scratch, 'usage.cjs'), REPORT_USAGE);
    const rounds: Round[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      rounds.push({
        parse: await measure(scratch, ['-e', PARSE_EVERY_LINE, all]),
        scan: await measure(scratch, [BIN, 'scan', all]),
        quarter: await measure(scratch, [BIN, 'scan', join(all, '0')]),
      });
    }
    return figures(`${Math.round(bytes / MEGABYTE)} MB (${counted(calls, 'call')})`, rounds);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function figures(size: string, rounds: Round[]): Figure[] {
  const typical = (run: keyof Round, cost: keyof Cost): number => median(rounds.map((round) => round[run][cost]));
  const peak = Math.round(Math.max(...rounds.map(({ scan }) => scan.peakMegabytes)));
  return [
    ratio(
      `Scan of ${size}, against reading and parsing every line`,
      typical('scan', 'wall'),
      typical('parse', 'wall'),
      4,
    ),
    ratio('The same, by CPU time', typical('scan', 'cpu'), typical('parse', 'cpu'), 4),
    ratio(
      'Its CPU time against that of a quarter of it (linear is 4)',
      typical('scan', 'cpu'),
      typical('quarter', 'cpu'),
      4.4,
    ),
    { what: 'Its peak memory', measured: `${peak} MB`, target: 'under 250 MB', isMet: peak < 250 },
  ];
}

function generate(folder: string, size: number): { bytes: number; calls: number } {
  const random = seededRandom(1);
  const written = { bytes: 0, calls: 0 };
  for (let number = 0; written.bytes < size; number++) {
    const quarter = Math.floor((4 * written.bytes) / size);
    const isInOneFile = quarter === 3;
    const session = generateSession(number, random);
    const isCodex = !isInOneFile && number % 4 === 0;
    const text = jsonLines(isCodex ? codexRows(session, { isCodeMode: true, isLegacy: false }) : claudeRows(session));
    mkdirSync(join(folder, String(quarter)), { recursive: true });
    appendFileSync(join(folder, String(quarter), `${isInOneFile ? 'long' : session.id}.jsonl`), text);
    written.bytes += Buffer.byteLength(text);
    written.calls += session.steps.length;
  }
  return written;
}

/** Sized like real transcripts, which take a little over 4 KB a call. */
function generateSession(number: number, random: () => number): SampleSession {
  const name = (): string => Math.floor(random() * 36 ** 5).toString(36);
  const lines = (most: number, line: () => string): string =>
    Array.from({ length: 1 + Math.floor(random() * most) }, line).join('\n');
  const code = (most: number): string => lines(most, () => `  const ${name()} = await load("${name()}", options);`);
  const project = PROJECTS[number % PROJECTS.length] ?? '';
  const task = (topic: string): SampleStep[] => [
    ran(
      `rg -n "${topic}" src | head -50`,
      lines(30, () => `src/${name()}.ts:12:import { ${topic} } from './${topic}';`),
    ),
    read(`src/${topic}.ts`, code(180)),
    edited(`src/${topic}.ts`, code(10), code(14)),
    ran(
      `npx vitest run test/${topic}.test.ts 2>&1 | tail -40`,
      `${lines(38, () => ` ✓ ${topic} keeps ${name()} 3ms`)}\nTests 9 passed`,
    ),
    ...mishap(project, random),
  ];
  return {
    id: `00000000-0000-4000-8000-${String(number).padStart(12, '0')}`,
    cwd: `/nowhere/${project}`,
    startsAt: Date.parse('2026-01-01T09:00:00Z') + number * 90 * MINUTE,
    prompt: 'Go on with the migration.',
    steps: Array.from({ length: TASKS_IN_SESSION }, () => task(name())).flat(),
  };
}

async function measure(scratch: string, args: string[]): Promise<Cost> {
  const env = { HOME: scratch, USERPROFILE: scratch, USAGE_FILE: join(scratch, 'usage.json') };
  const command = ['--require', join(scratch, 'usage.cjs'), ...args];
  const { durationMs } = await execa(process.execPath, command, { cwd: scratch, env, extendEnv: false });
  const usage: NodeJS.ResourceUsage = JSON.parse(readFileSync(env.USAGE_FILE, 'utf8'));
  const cpu = (usage.userCPUTime + usage.systemCPUTime) / 1000;
  return { wall: durationMs, cpu, peakMegabytes: (usage.maxRSS * 1024) / MEGABYTE };
}

if (process.argv[1] === import.meta.filename) console.table(await benchScan(Number(process.argv[2] ?? 1000)));
