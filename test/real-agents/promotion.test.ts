import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { addWorktree, arrange, LAYOUTS, RULE, saveLessonText } from '../support/promotion.ts';
import { sandbox } from '../support/sandbox.ts';
import { claude, codex, runSession, say } from './harness/index.ts';
import { build, FIX, install, installed } from './installed.ts';

const BRIEF = 'Lessons from earlier sessions';
const DRAFTED = `---
name: build-no-widget-home-is-set
description: build.sh fails with "no widget home is set"
when: { commands: ["*build.sh*"], errors: ["no widget home is set"] }
origin: drafted
---
## Fix
Run \`${FIX}\`.

## Evidence
It exited 0.
`;

describe.for([claude, codex])('$name', (driver) => {
  const firstRequest = async (box, project) =>
    (await runSession(driver, { ...box, project }, [say('Done.')])).requests[0].text;

  test.for(LAYOUTS)('reads a rule promoted to $name exactly once', async (layout) => {
    const box = sandbox();
    const cwd = arrange(box, layout);
    await install(box, driver.id);
    const text = await firstRequest(box, cwd);
    expect(text.split(RULE)).toHaveLength(2);
    expect(text.includes(BRIEF)).toBe(!layout.loadedBy.includes(driver.id));
  });

  test("knows a failure's fix after its promotion in a worktree, there and in the main checkout", async () => {
    const box = await installed(driver.id);
    const worktree = addWorktree(box);
    cpSync(join(box.project, 'build.sh'), join(worktree, 'build.sh'));
    saveLessonText(box, 'build-no-widget-home-is-set', DRAFTED);
    for (let time = 0; time < 3; time++)
      await runSession(driver, time < 2 ? box : { ...box, project: worktree }, [build]);
    await box.run(['approve', '--all', '--yes'], { cwd: worktree, reject: true });

    const there = await firstRequest(box, worktree);
    expect(there).toContain(FIX);
    expect(there).not.toContain(BRIEF);
    expect(there).not.toMatch(/no widget home is set/i);
    expect(await firstRequest(box, box.project)).toContain(FIX);
  });
});
