import { writeFileSync } from 'node:fs';
import { cacheFileOf, nodeBuild, runCached } from '../../cli/entries/cached-script.ts';

const scripts = runCached(String(process.env.BUNDLE), require, nodeBuild());
process.on('exit', () => {
  for (const [file, script] of scripts) writeFileSync(cacheFileOf(file), script.createCachedData());
});
