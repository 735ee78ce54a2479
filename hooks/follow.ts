import type { Project } from '../config/index.ts';
import type { Place } from '../lessons/file/index.ts';
import { followRepository } from '../lessons/sharing/index.ts';
import { logError } from '../store/index.ts';
import { openActivity } from './activity.ts';

/** The project that a checkout belongs to, put on record. Where that fails, it stays the one that its path names. */
export function followProject(place: Place): Project {
  const { home, project } = place;
  try {
    return followRepository(place, () =>
      openActivity(home)
        .read()
        .recentNotes.map((note) => note.project),
    );
  } catch (error) {
    logError(home, 'checkouts', error);
    return project;
  }
}
