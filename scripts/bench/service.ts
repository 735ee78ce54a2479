import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { HOOK_TOOL } from '../../agents/service-names.ts';
import { BIN, type ScratchUser, scratchUser } from '../scratch-user.ts';
import { type Figure, growth, measureInTurns } from './measure.ts';
import { guardedUser, heavyUser, SESSION, shellCall } from './workload.ts';

const ROUNDS = 500;
/** Between two events an agent runs the tool, or does work of its own. */
const PAUSE_MS = 5;
const EVENTS = 100_000;
const EVENTS_A_CALL = 3;
/** V8 gives memory back for a few seconds after the last event. */
const SETTLE_MS = 20_000;
const IDLE_MS = 10_000;

interface Service {
  pid: number;
  /** Sends one call's events, and gives the time spent waiting for their replies. */
  call(fails: boolean, session?: string): Promise<number>;
  stop(): void;
}

export function startService(user: ScratchUser, { pauseMs = 0, program = BIN } = {}): Service {
  const child = spawn(process.execPath, ['--max-semi-space-size=1', program, 'serve'], {
    cwd: user.project,
    env: user.env,
  });
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  let id = 0;
  return {
    pid: child.pid ?? 0,
    stop: () => child.stdin.end(),
    async call(fails, session_id = SESSION) {
      let waited = 0;
      for (const payload of shellCall(user, fails)) {
        if (pauseMs) await sleep(pauseMs);
        const start = performance.now();
        const params = { name: HOOK_TOOL, arguments: { agent: 'claude', ...payload, session_id } };
        child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: ++id, method: 'tools/call', params })}\n`);
        if ((await replies.next()).done) throw new Error('The service ended');
        waited += performance.now() - start;
      }
      return waited;
    },
  };
}

export async function benchService(): Promise<Figure[]> {
  const [light, heavy] = [
    startService(scratchUser(), { pauseMs: PAUSE_MS }),
    startService(await heavyUser(), { pauseMs: PAUSE_MS }),
  ];
  const times = await measureInTurns(ROUNDS, {
    success: () => light.call(false, randomUUID()),
    failure: () => light.call(true, randomUUID()),
    heavySuccess: () => heavy.call(false),
    heavyFailure: () => heavy.call(true),
  });
  light.stop();
  heavy.stop();
  return [
    growth('Service, full home: the three events of a success', times.heavySuccess, times.success, false),
    growth('Service, full home: the three events of a failure', times.heavyFailure, times.failure, true),
  ];
}

export async function benchGuards(): Promise<Figure[]> {
  const [light, guarded] = [
    startService(scratchUser(), { pauseMs: PAUSE_MS }),
    startService(guardedUser(), { pauseMs: PAUSE_MS }),
  ];
  const times = await measureInTurns(ROUNDS, { light: () => light.call(false), guarded: () => guarded.call(false) });
  light.stop();
  guarded.stop();
  return [growth('Service, 20 guards that do not match: a shell call', times.guarded, times.light, false)];
}

/** Reads /proc, so Linux only. */
export async function benchServiceMemory(): Promise<Figure[]> {
  const service = startService(scratchUser());
  const megabytes = (): number =>
    Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${service.pid}/status`, 'utf8'))?.[1]) / 1024;
  const cpuTicks = (): number => {
    const [user = '', system = ''] = readFileSync(`/proc/${service.pid}/stat`, 'utf8').split(' ').slice(13);
    return Number(user) + Number(system);
  };
  // Garbage comes and goes, so each half is judged by its peak.
  const peakOverHalf = async (): Promise<number> => {
    let peak = 0;
    for (let count = 0; count < EVENTS / EVENTS_A_CALL / 2; count++) {
      await service.call(count % 5 === 0);
      if (count % 100 === 0) peak = Math.max(peak, megabytes());
    }
    return peak;
  };
  const [firstHalf, secondHalf] = [await peakOverHalf(), await peakOverHalf()];
  await sleep(SETTLE_MS);
  const busyTicks = cpuTicks();
  await sleep(IDLE_MS);
  const idleTicks = cpuTicks() - busyTicks;
  service.stop();
  return [
    {
      what: 'Service memory over 100,000 events: peak of each half',
      measured: `${firstHalf.toFixed(0)} MB, ${secondHalf.toFixed(0)} MB`,
      target: 'under 100 MB, not growing',
      isMet: secondHalf < 100 && secondHalf < firstHalf * 1.05,
    },
    { what: 'Service CPU in 10 idle seconds', measured: `${idleTicks} ticks`, target: 'none', isMet: idleTicks === 0 },
  ];
}
