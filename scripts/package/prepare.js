// npm runs this in a clone that it installs from git. For a global install, that clone has no dev dependencies,
// so this file is plain JavaScript, and fetches them when it has to.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

function npm(...args) {
  // Standard output is npm's own: `npm pack` prints the tarball's name there.
  execFileSync(process.execPath, [process.env.npm_execpath, ...args], { stdio: ['ignore', 2, 2] });
}

// The outer command's options reach these through the environment.
const HERE = ['--global=false', '--location=project', '--dry-run=false', '--prefix', '.'];

if (!existsSync('node_modules/tsx')) npm('ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', ...HERE);
npm('run', 'build', '--silent', ...HERE);
