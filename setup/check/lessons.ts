import { type Diagnosis, posixWord } from '../../agents/index.ts';
import type { Workspace } from '../../config/index.ts';
import { findStrayLessons, type StrayLessons } from '../../lessons/sharing/index.ts';
import { counted } from '../../text/index.ts';
import { someOf } from './home.ts';

const WHOSE: Record<StrayLessons['why'], (location: string) => string> = {
  gone: (location) => `of a project that is gone from ${location}`,
  unseen: (name) => `of a project named ${name}, which is gone or has not been opened since an upgrade`,
  older: (location) => `that an older unloop saved for ${location} alone`,
  apart: (location) => `of ${location}, which names the same remote but is kept apart from this checkout`,
};

export function checkStrayLessons(workspace: Workspace): Diagnosis[] {
  return findStrayLessons(workspace).map(({ why, location, folder, fileNames }) => {
    const take = `run \`unloop lessons import ${posixWord(folder)}\``;
    const names = someOf(fileNames.map((name) => name.replace(/\.\w+$/, '')));
    return {
      check: 'lessons',
      level: 'warning',
      message: `${counted(fileNames.length, 'lesson')} ${WHOSE[why](location)}: ${names}`,
      remedy:
        why === 'apart' || why === 'older'
          ? `If they are for this project, ${take}.`
          : `Run \`unloop doctor\` in that project. If they do not turn up, ${take} there. Delete that folder if you are done with them.`,
    };
  });
}
