import { join } from 'node:path';
import { execaSync } from 'execa';

const SETTINGS = ['user.name=test', 'user.email=test@example.com', 'protocol.file.allow=always'];

export const git = (box, cwd, ...args) =>
  execaSync('git', [...SETTINGS.flatMap((setting) => ['-c', setting]), ...args], {
    cwd,
    env: { ...box.env, PATH: process.env.PATH },
    extendEnv: false,
  }).stdout;

/** `makeArgs` gives the git command, run in the sandbox's project, that makes a checkout at `path`. */
const checkout = (path, makeArgs) => (box) => {
  const folder = join(box.root, path);
  git(box, box.project, 'commit', '--allow-empty', '-m', 'first');
  git(box, box.project, ...makeArgs(folder, box));
  return folder;
};

/** The checkouts whose `.git` is a file. Each is made from a sandbox's project, and returns its folder. */
export const checkouts = {
  'linked worktree': checkout('tree', (folder) => ['worktree', 'add', folder]),
  submodule: checkout('project/part', (_, { project }) => ['submodule', 'add', project, 'part']),
  'clone with a separate git folder': checkout('clone', (folder, { root }) => [
    'clone',
    `--separate-git-dir=${join(root, 'store')}`,
    '.',
    folder,
  ]),
};
