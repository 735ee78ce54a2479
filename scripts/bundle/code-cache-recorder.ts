import { writeFileSync } from 'node:fs';
import { cacheFileOf, nodeBuild, runCached } from '../../cli/entries/cached-script.ts';
import { loadUnderNodeFlags } from '../../hooks/command/pattern-flags.ts';

const scripts = runCached(String(process.env.BUNDLE), require, nodeBuild());
process.on('exit', () => {
  for (const [file, script] of scripts)
    writeFileSync(
      cacheFileOf(file),
      loadUnderNodeFlags(() => script.createCachedData()),
    );
});
