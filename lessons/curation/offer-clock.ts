import { join } from 'node:path';
import * as z from 'zod/mini';
import { DAY, projectFolder, type Workspace } from '../../config/index.ts';
import { type Format, openDocument } from '../../store/index.ts';

const schema = z.object({ lookedAt: z.number() });
const format: Format<z.infer<typeof schema>> = { version: 1, schema, empty: () => ({ lookedAt: 0 }) };

/** True at most once a week in a project, however many sessions start together. */
export function claimCurationTurn({ home, project, config, now }: Workspace): boolean {
  return openDocument(format, join(projectFolder(home, project), 'curation.json')).update((clock) => {
    const isDue = Math.abs(now - clock.lookedAt) >= config.curation.offerEveryDays * DAY;
    if (isDue) clock.lookedAt = now;
    return isDue;
  });
}
