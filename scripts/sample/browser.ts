import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];
const OFFLINE = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];

/** `CHROMIUM_PATH`, or else the first on the PATH. */
export function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return (
    process.env.CHROMIUM_PATH || NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync)
  );
}

export function launchChromium(): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) throw new Error('Chromium was not found. Install it, or name it in CHROMIUM_PATH.');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--no-first-run', ...OFFLINE] });
}
