import { isInRepository } from '../../config/index.ts';
import type { Change } from '../../gate/index.ts';
import { listTracked, retirementChanges } from '../curation/index.ts';
import { promotedName, readLesson } from '../file/index.ts';
import type { Routing } from './caller.ts';
import type { ChangeSet } from './change-set.ts';
import { inert, promotedText, withBlockRenewed } from './markdown.ts';

/** Agents read a promoted lesson's copy, so a change to the lesson that left the copy behind would change nothing. */
export function followLesson(routing: Routing, changeSet: ChangeSet, { file, before, after, reason }: Change): void {
  if (!before || !readLesson(before, file).lesson?.promoted) return;
  const tracked = listTracked(routing).find((one) => one.file === file);
  if (!tracked?.lesson || !tracked.promotedTo) return;
  const { lesson, promotedTo } = tracked;
  if (lesson.home === 'team' && !isInRepository(routing.project.root, promotedTo)) return;
  if (after === undefined) {
    for (const change of retirementChanges(routing, [{ tracked, reason }])) changeSet.add(change);
    return;
  }
  const [was, is] = [inert(lesson.fix), inert(readLesson(after, file).lesson?.fix ?? lesson.fix)];
  const text = changeSet.read(promotedTo) ?? '';
  const name = promotedName(text, tracked.name);
  const copy = promotedText(text, name);
  if (copy === undefined || was === is) return;
  const renewed = withBlockRenewed(text, name, copy.includes(was) ? copy.replace(was, () => is) : is) ?? text;
  changeSet.write(
    promotedTo.endsWith('SKILL.md') ? 'skill' : 'instructions',
    promotedTo,
    renewed,
    `Promoted from ${name}`,
  );
}
