import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { ENTRY_FILE, runtimeFolder, type Workspace } from '../config/index.ts';
import { WORKER_COMMAND, type WorkerJob } from './job.ts';

/** Half of the smallest buffer that Node gives a child's stdin, so that the write never waits for the reader. */
const MAX_JOB_BYTES = 32 * 1024;

/** Returns once the system has the job, without waiting for the worker. The caller may then exit. */
export async function startWorker({ host, home, project }: Workspace, job: WorkerJob): Promise<void> {
  const bytes = Buffer.from(JSON.stringify(job));
  if (bytes.length > MAX_JOB_BYTES) throw new RangeError('The job does not fit the pipe');
  const worker = spawn(process.execPath, [join(runtimeFolder(), ENTRY_FILE), WORKER_COMMAND, project.root], {
    cwd: home,
    env: { ...host.env, UNLOOP_HOME: home },
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  worker.unref();
  await once(worker, 'spawn');
  await new Promise<void>((resolve, reject) => {
    worker.stdin.on('error', reject).write(bytes, (error) => (error ? reject(error) : resolve()));
  });
  // Not `end`, which on Windows waits until the worker has read it all.
  worker.stdin.destroy();
}
