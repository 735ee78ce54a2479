// Makes docs/scan.png from the sample transcripts: npm run build && npx tsx scripts/sample/screenshot.ts
// Given a folder, it also leaves the sample home and the page there.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { BIN } from '../scratch-user.ts';
import { launchChromium } from './browser.ts';
import { writeSample } from './write.ts';

const ROOT = resolve(import.meta.dirname, '../..');
const ENDS_AT = Date.parse('2026-06-01T09:00:00Z');
const WIDTH = 1040;
const MARGIN = 20;

const [kept] = process.argv.slice(2);
const home = kept ? resolve(kept) : mkdtempSync(join(tmpdir(), 'unloop-sample-'));
const report = join(home, 'scan.html');
const browser = await launchChromium();
try {
  mkdirSync(home, { recursive: true });
  writeSample(home, ENDS_AT);
  const env = { HOME: home, USERPROFILE: home, TZ: 'UTC' };
  const unloop = async (...args: string[]): Promise<string> =>
    (await execa(process.execPath, [BIN, ...args], { cwd: home, env, extendEnv: false, stdin: 'ignore' })).stdout;
  // One draft is approved, so that the page shows a lesson, hints, and a failure that has neither.
  const { proposed } = JSON.parse(await unloop('scan', '--propose', '--json')) as { proposed: { id: string }[] };
  await unloop('approve', '--yes', proposed[0]?.id ?? '');
  console.log(await unloop('scan', '--html', report));

  const page = await browser.newPage({ viewport: { width: WIDTH, height: 800 }, deviceScaleFactor: 1.5 });
  await page.goto(pathToFileURL(report).href);
  const box = await page.locator('#failures').boundingBox();
  const clip = box ? { x: 0, y: 0, width: WIDTH, height: box.y + box.height + MARGIN } : undefined;
  await page.screenshot({ path: join(ROOT, 'docs/scan.png'), fullPage: true, clip });
} finally {
  await browser.close();
  if (!kept) rmSync(home, { recursive: true, force: true });
}
