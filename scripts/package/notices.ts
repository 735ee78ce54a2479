import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const NOTICE_FILE = /^(?:licen[cs]e|copying|notice)\b/i;
const HEADING = "unloop's bundles include code from these packages, each under its own licence.";

/** The licence of every package that one of these bundled files belongs to. */
export function thirdPartyNotices(bundledFiles: string[]): string {
  const folders = new Set(bundledFiles.flatMap((file) => PACKAGE_FOLDER.exec(file.replaceAll('\\', '/'))?.[0] ?? []));
  return `${[HEADING, ...new Set([...folders].map(noticeOf).sort())].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}

function noticeOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8').replaceAll('\r\n', '\n').trim();
  const { name, version, license } = JSON.parse(read('package.json')) as Record<string, string>;
  const texts = readdirSync(folder).filter((file) => NOTICE_FILE.test(file));
  if (texts.length === 0) throw new Error(`${name} is bundled, but has no licence file to ship with it`);
  return [`${name} ${version} (${license})`, ...texts.sort().map(read)].join('\n\n');
}
