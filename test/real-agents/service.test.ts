import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cline, copilot, gemini, mcp, opencode, opencode2, runSession, shell } from './harness/index.ts';
import { addLesson, FIX, installed } from './installed.ts';

test.for([gemini, copilot, opencode, opencode2, cline])("$name: the model has unloop's tools", async (driver) => {
  const box = await installed(driver.id);
  // The service must be given the agent's own UNLOOP_HOME.
  const env = { UNLOOP_HOME: join(box.root, 'moved') };
  Object.assign(box.env, env);
  await addLesson(box);
  // OpenCode 2 does not wait for its servers, and this model answers faster than any real one.
  const steps = [shell('sleep 3'), mcp('unloop', 'search_lessons', { query: 'no widget home is set' })];
  const { requests } = await runSession(driver, box, steps, { env });
  expect(requests[2].text).toContain(FIX);
});
