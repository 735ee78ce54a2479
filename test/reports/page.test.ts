import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { openWorkspace } from '../../config/workspace.ts';
import { approve } from '../../gate/propose.ts';
import { listLessons } from '../../lessons/file/library.ts';
import { recordRecall, recordUse } from '../../lessons/recall/usage.ts';
import { findChromium, launchChromium } from '../../scripts/sample/browser.ts';
import { failed } from '../../scripts/sample/session.ts';
import { writeSample } from '../../scripts/sample/write.ts';
import { sandbox } from '../support/sandbox.ts';
import { START, saveSession } from '../support/transcripts.ts';

const MARKUP = '</code></style><img src=x onerror="document.title=1"><script>document.title=1</script>';
const canSkip = !findChromium() && process.env.CI !== 'true';
if (canSkip)
  process.stderr.write('Chromium was not found (PATH, CHROMIUM_PATH): the tests of the HTML report are skipped.\n');

describe.skipIf(canSkip)('the page in Chromium', () => {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  }, 120_000);
  afterAll(() => browser?.close());

  async function openReport(box, options) {
    await box.run(['scan', '--html', 'scan.html'], { reject: true });
    const page = await browser.newPage(options);
    onTestFinished(() => page.close());
    const url = pathToFileURL(join(box.project, 'scan.html')).href;
    const faults = [];
    page.on('console', (message) => faults.push(message.text()));
    page.on('request', (request) => request.url() !== url && faults.push(request.url()));
    await page.goto(url);
    return { page, faults };
  }

  test('shows the findings, styled, with nothing fetched or blocked', async () => {
    const box = sandbox();
    writeSample(box.userHome, START);
    const { loops, recurring } = await box.json(['scan']);
    const { page, faults } = await openReport(box);
    expect(await page.locator('#failures li b').allTextContents()).toEqual(
      recurring.map(({ sessions }) => `${sessions}`),
    );
    expect(await page.locator('#loops details').count()).toBe(loops.count);
    expect(await page.locator('.timeline li').count()).toBe(loops.calls);
    const charted = await page.locator('figure.loop rect title').allTextContents();
    expect(charted.reduce((sum, title) => sum + Number.parseInt(title, 10), 0)).toBe(loops.count);

    const second = page.locator('#loops details').nth(1);
    expect(await second.locator('.timeline').isVisible()).toBe(false);
    await second.locator('summary').click();
    expect(await second.locator('.timeline').isVisible()).toBe(true);

    const background = () => page.evaluate('getComputedStyle(document.documentElement).backgroundColor');
    const light = await background();
    await page.emulateMedia({ colorScheme: 'dark' });
    expect(await background()).not.toBe(light);
    expect(faults).toEqual([]);
  });

  test('says how often each lesson helped, also in a project other than the current one', async () => {
    const box = sandbox();
    writeSample(box.userHome, START);
    const workspace = await openWorkspace(box.host, join(box.userHome, 'code', 'billing'));
    for (const { id } of (await box.json(['scan', '--propose', '--project', 'billing'])).proposed)
      approve(workspace, id);
    const lesson = listLessons(workspace).lessons.at(-1);
    for (const outcome of ['helped', 'failed', 'helped']) {
      recordRecall(workspace, lesson);
      recordUse(workspace, lesson, outcome);
    }
    const { page } = await openReport(box);
    const words = (await page.locator('#lessons li').first().innerText()).replace(/\s+/g, ' ');
    expect(words).toBe(`2 times ${lesson.name} billing · given 3 times`);
  });

  test('transcript text stays text, is redacted before it is cut, and fits a narrow screen', async () => {
    const box = sandbox();
    const command = `deploy '${MARKUP}' ${'x'.repeat(85)} ghp_${'a1B2'.repeat(9)}`;
    const failure = failed(command, `${MARKUP}\nbash: deploy: command not found`, 127);
    for (const _ of [1, 2]) saveSession(box, [failure, failure], { cwd: '/work/<img src=x>' });
    const { page, faults } = await openReport(box, { viewport: { width: 320, height: 640 } });
    expect(await page.locator('summary code').first().textContent()).toContain(MARKUP);
    expect(await page.locator('img, script').count()).toBe(0);
    expect(box.read('scan.html')).not.toContain('a1B2');
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(320);
    expect(faults).toEqual([]);

    await expect(page.addScriptTag({ content: 'document.title = 1' })).rejects.toThrow(/Content Security Policy/);
  });
});
