import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const NOTICE_FILE = /^(?:licen[cs]e|copying|notice)\b/i;
const HEADING = "unloop's bundles include code from these packages, each under its own licence.";

/** The licence of every package whose code is in a bundle. */
export async function thirdPartyNotices(root: string): Promise<string> {
  const notices = (await bundledPackages(root)).map((folder) => noticeOf(join(root, folder)));
  return `${[HEADING, ...new Set(notices.sort())].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}

async function bundledPackages(root: string): Promise<string[]> {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: ['cli/entries/*.ts', 'agents/opencode/plugin.ts'],
    outdir: 'unwritten',
    write: false,
    metafile: true,
    bundle: true,
    platform: 'node',
    format: 'esm',
    splitting: true,
    logLevel: 'error',
  });
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
  return [...new Set(inputs.flatMap((input) => PACKAGE_FOLDER.exec(input)?.[0] ?? []))];
}

function noticeOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8').replaceAll('\r\n', '\n').trim();
  const { name, version, license } = JSON.parse(read('package.json')) as Record<string, string>;
  const texts = readdirSync(folder).filter((file) => NOTICE_FILE.test(file));
  if (texts.length === 0) throw new Error(`${name} is bundled, but has no licence file to ship with it`);
  return [`${name} ${version} (${license})`, ...texts.sort().map(read)].join('\n\n');
}
