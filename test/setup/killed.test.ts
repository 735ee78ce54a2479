import { expect, test } from 'vitest';
import { filesUnder } from '../support/sandbox.ts';
import { user } from './user.ts';

const INSTALL = ['install', '--with-hooks', '--agent', 'claude', '--yes'];
const SETTINGS = '{ "env": { "KEY": "a canary" } }\n';

/** Kills the installer just as it would replace the user's settings. */
const killer = (isAcrossFileSystems) => `
const fs = require('node:fs');
const { dirname } = require('node:path');
const rename = fs.renameSync;
fs.renameSync = (from, to) => {
  if (${isAcrossFileSystems} && dirname(from) !== dirname(to)) throw Object.assign(new Error(), { code: 'EXDEV' });
  if (to.endsWith('/settings.json')) process.kill(process.pid, 'SIGKILL');
  rename(from, to);
};`;

async function killedInstall(isAcrossFileSystems) {
  const me = user();
  me.save('.claude/settings.json', SETTINGS);
  const preload = me.write('killer.cjs', killer(isAcrossFileSystems));
  const { signal } = await me.run(INSTALL, { env: { NODE_OPTIONS: `--require "${preload}"` } });
  expect(signal).toBe('SIGKILL');
  expect(me.text('.claude/settings.json')).toBe(SETTINGS);
  return me;
}

const copiesIn = (me, folder) =>
  filesUnder(folder).filter((file) => !file.includes('settings-backups') && me.read(file).includes('a canary'));

test('a killed install leaves nothing beside the settings, and the next one clears its own folder', async () => {
  const me = await killedInstall(false);
  expect(copiesIn(me, me.at('.claude'))).toEqual([me.at('.claude/settings.json')]);
  await me.run(INSTALL, { reject: true });
  expect(copiesIn(me, me.userHome)).toEqual([me.at('.claude/settings.json')]);
});

test.for([[[]], [['--uninstall']]])('on another file system, install %j removes what was left', async ([flags]) => {
  const me = await killedInstall(true);
  expect(copiesIn(me, me.at('.claude'))).toHaveLength(2);
  me.save('.claude/settings.json.tmp', 'not ours');
  await me.run([...INSTALL, ...flags], { reject: true });
  expect(copiesIn(me, me.userHome)).toEqual([me.at('.claude/settings.json')]);
  expect(me.text('.claude/settings.json.tmp')).toBe('not ours');
});
