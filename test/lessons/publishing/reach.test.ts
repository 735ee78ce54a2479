import { expect, test } from 'vitest';
import { composeBrief } from '../../../hooks/steps/recall/brief.ts';
import { contextOf, sessionStart } from '../../support/claude-payloads.ts';
import { inProcess } from '../../support/in-process.ts';
import { workspaceOf } from '../../support/lessons.ts';
import { arrange, LAYOUTS, RULE } from '../../support/promotion.ts';
import { sandbox } from '../../support/sandbox.ts';

test.for(LAYOUTS)('a rule promoted to $name leaves the brief of $loadedBy alone', async (layout) => {
  const box = sandbox();
  const cwd = arrange(box, layout);
  const unbriefed: string[] = [];
  for (const agent of ['claude', 'codex']) {
    const reply = await inProcess(box, agent)({ ...sessionStart(), session_id: agent, cwd });
    if (!contextOf(reply)?.includes(RULE)) unbriefed.push(agent);
  }
  expect(unbriefed).toEqual(layout.loadedBy);
});

test('a rule in AGENTS.md stays in the brief of Gemini and of a subagent', async () => {
  const box = sandbox();
  const cwd = arrange(box, { files: { 'AGENTS.md': RULE } });
  const briefOf = async (agentId) => (await composeBrief(await workspaceOf(box), undefined, { agentId, cwd })).text;
  expect([await briefOf('gemini'), await briefOf('opencode')]).toEqual([expect.stringContaining(RULE), undefined]);
  expect(contextOf(await inProcess(box)({ hook_event_name: 'SubagentStart', agent_id: 'a' }))).toContain(RULE);
});
