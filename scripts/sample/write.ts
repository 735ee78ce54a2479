import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execaSync } from 'execa';
import { DAY, HOUR } from '../../config/durations.ts';
import { claudeRows } from './claude.ts';
import { codexRows } from './codex.ts';
import { jsonLines, type SampleSession, type SampleStep } from './session.ts';
import * as stories from './stories.ts';

const SESSIONS = 72;
const DAYS = 35;
const PROJECTS = ['shop', 'billing', 'shop', 'search', 'billing'];
const TOPICS = ['cart', 'orders', 'prices', 'stock'];

/** Five made-up weeks of both agents' transcripts, where they would be in `userHome`. The same on every run. */
export function writeSample(userHome: string, endsAt: number): void {
  const random = seededRandom(11);
  for (const project of new Set(PROJECTS))
    execaSync('git', ['init', '-q', join(userHome, 'code', project)], { env: { HOME: userHome } });
  for (let number = 0; number < SESSIONS; number++) {
    const project = PROJECTS[number % PROJECTS.length] ?? '';
    const day = Math.floor(((number + random()) * DAYS) / SESSIONS);
    const session: SampleSession = {
      id: `00000000-0000-4000-8000-${String(number).padStart(12, '0')}`,
      cwd: join(userHome, 'code', project),
      startsAt: endsAt - (DAYS - day) * DAY + Math.floor(random() * 6 * HOUR),
      prompt: 'Make the failing check pass, then commit.',
      steps: TOPICS.flatMap((topic) => [...stories.ordinaryWork(topic), ...mishap(project, random)]),
    };
    const isCodex = number % 3 === 2;
    const file = isCodex
      ? join(userHome, '.codex', 'sessions', `rollout-${session.id}.jsonl`)
      : join(userHome, '.claude', 'projects', project, `${session.id}.jsonl`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(
      file,
      jsonLines(isCodex ? codexRows(session, { isCodeMode: true, isLegacy: false }) : claudeRows(session)),
    );
  }
}

/** Mostly nothing; otherwise one of the project's usual troubles. */
export function mishap(project: string, random: () => number): SampleStep[] {
  const tries = 3 + Math.floor(random() * 3);
  const chances: [number, SampleStep[]][] = [
    [0.07, stories.missingGitIdentity()],
    [project === 'billing' ? 0.14 : 0, stories.missingPytest()],
    [project === 'shop' ? 0.07 : 0, stories.missingClient()],
    [project === 'shop' ? 0.04 : 0, stories.stoppedDatabase()],
    [project === 'shop' ? 0.05 : 0, stories.stubbornTest(tries)],
    [project === 'search' ? 0.08 : 0, stories.stubbornType(tries)],
    [0.01, stories.blindRetries(tries)],
  ];
  return chances.find(([chance]) => random() < chance)?.[1] ?? [];
}

/** Park and Miller's generator. */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}
