import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

// A safety net under every test file: code that forgets its sandbox still cannot reach the real home.
const home = mkdtempSync(join(tmpdir(), 'unloop-no-home-'));
for (const name of Object.keys(process.env)) {
  if (/^(UNLOOP|CLAUDE|CODEX|GEMINI|COPILOT|OPENCODE|CLINE|CURSOR|ANTHROPIC|OPENAI|XDG)/.test(name)) {
    delete process.env[name];
  }
}
process.env.HOME = home;
process.env.USERPROFILE = home;
afterAll(() => rmSync(home, { recursive: true, force: true }));
