import { type Job, REMEDIES } from './jobs.ts';

/** What counts as getting past one kind of failure. Anything else that happened between is coincidence or coding. */
export interface Ways {
  /** The jobs that can cure it, whatever else was done meanwhile. */
  remedies: readonly Job[];
  /** With no edit between, so can a command whose job is not known, such as a project's own script. */
  anyCommand?: true;
  /**
   * How the same task may be run differently: only in another folder; also with another variable or launcher; also with other options;
   * or also with other operands.
   */
  variation?: 'folder' | 'launch' | 'options' | 'operands';
  /** Another program can do the job. */
  substitute?: true;
  /** So can one of unknown job, when it follows at once and has a file or a part of its name in common. */
  byTopic?: true;
  /** The failure may lie in the code under work, so only a full success with no edit between proves anything. */
  isDoubtful?: true;
}

const SET_UP: Job[] = ['install', 'configure', 'prepare', 'build'];

const TABLE = {
  'missing-program': { remedies: SET_UP, anyCommand: true, variation: 'options', substitute: true, byTopic: true },
  'missing-module': { remedies: SET_UP, anyCommand: true, variation: 'options', substitute: true },
  'missing-script': { remedies: [], variation: 'launch', substitute: true, byTopic: true },
  'missing-build': { remedies: ['install', 'prepare', 'build'], anyCommand: true, variation: 'launch' },
  'missing-branch': { remedies: [], variation: 'operands', substitute: true },
  /** Usually a mistyped path, unless something then makes the file. */
  'missing-file': { remedies: [...SET_UP, 'create'], anyCommand: true, variation: 'folder', isDoubtful: true },
  setting: { remedies: [...SET_UP, 'git-config', 'serve'], anyCommand: true, variation: 'options', substitute: true },
  version: { remedies: [...SET_UP, 'clean'], anyCommand: true, variation: 'options' },
  permission: { remedies: ['configure'], anyCommand: true, variation: 'options' },
  service: { remedies: ['serve', 'configure', 'prepare', 'clean'], variation: 'launch' },
  /** Something derived is out of date: formatting, a lock file, a database's schema. */
  stale: { remedies: ['refresh', 'install', 'prepare'], anyCommand: true },
  usage: { remedies: ['install'], variation: 'operands', substitute: true },
  'no-tests': { remedies: [], variation: 'options' },
  timeout: { remedies: [], variation: 'options', substitute: true, isDoubtful: true },
  offline: { remedies: ['configure'], variation: 'options', isDoubtful: true },
  /** It passes by itself, so nothing that was done meanwhile gets the credit. */
  outage: { remedies: [], isDoubtful: true },
  /** A wrong path, or the state of the work at that moment. */
  slip: { remedies: [], isDoubtful: true },
  /** A failed assertion, a compiler's error or a crash. */
  code: { remedies: [...SET_UP, 'serve', 'clean', 'refresh'], anyCommand: true, variation: 'launch', isDoubtful: true },
  /** In a tool's or a project's own words. */
  other: { remedies: REMEDIES, anyCommand: true, variation: 'options', isDoubtful: true },
} satisfies Record<string, Ways>;

export type ObstacleKind = keyof typeof TABLE;

export const WAYS: Record<ObstacleKind, Ways> = TABLE;
export const OBSTACLE_KINDS = Object.keys(TABLE) as ObstacleKind[];
