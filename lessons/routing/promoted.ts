import { retirementChanges } from '../curation/retire.ts';
import { listTracked } from '../curation/tracked.ts';
import { readLesson } from '../file/parse.ts';
import type { Change } from '../gate/change-list.ts';
import { promotedName } from '../promoted-block.ts';
import type { Routing } from './caller.ts';
import type { Draft } from './draft.ts';
import { inert, promotedText, withBlockRenewed } from './markdown.ts';
import { isInRepository } from './repository.ts';

/** Agents read a promoted lesson's copy, so a change to the lesson that left the copy behind would change nothing. */
export function followLesson(routing: Routing, draft: Draft, { file, before, after, reason }: Change): void {
  if (!before || !readLesson(before, file).lesson?.promoted) return;
  const tracked = listTracked(routing).find((one) => one.file === file);
  if (!tracked?.lesson || !tracked.promotedTo) return;
  const { lesson, promotedTo } = tracked;
  if (lesson.home === 'team' && !isInRepository(routing.project.root, promotedTo)) return;
  if (after === undefined) {
    for (const change of retirementChanges(routing, [{ tracked, reason }])) draft.add(change);
    return;
  }
  const [was, is] = [inert(lesson.fix), inert(readLesson(after, file).lesson?.fix ?? lesson.fix)];
  const text = draft.read(promotedTo) ?? '';
  const name = promotedName(text, tracked.name);
  const copy = promotedText(text, name);
  if (copy === undefined || was === is) return;
  const renewed = withBlockRenewed(text, name, copy.includes(was) ? copy.replace(was, () => is) : is) ?? text;
  draft.write(promotedTo.endsWith('SKILL.md') ? 'skill' : 'instructions', promotedTo, renewed, `Promoted from ${name}`);
}
