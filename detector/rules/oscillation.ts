import type { Attempt } from '../attempt.ts';
import { isSameTask } from '../signature.ts';
import { experiments, hasChanged, hasPassed, isFailedRun } from './history.ts';
import { isNothingNew } from './likeness.ts';
import { atLeast, type Rule, type RuleInput } from './rule.ts';

type Edit = NonNullable<Attempt['edits']>[number];

/** Going back once is a retreat. Going forth again means that each fix undoes the other. */
export const oscillation: Rule = (input) => betweenFailures(input) ?? betweenVersions(input);

function betweenFailures({ latest, earlier, settings }: RuleInput): Attempt[] | undefined {
  if (!isFailedRun(latest)) return undefined;
  const all = [...earlier, latest];
  const intended = experiments(all);
  const runs = all.filter((one) => isSameTask(one, latest) && (one.failure || hasPassed(one)) && !intended.has(one));
  const turns: Attempt[] = [];
  for (const run of runs.toReversed()) {
    const [next, afterNext] = turns;
    if (
      !run.failure ||
      run.symptoms?.isSilent ||
      (next && (isNothingNew([run], next) || isNothingNew([next], run) || run.view !== next.view))
    )
      break;
    if (afterNext && run.failure !== afterNext.failure) break;
    turns.unshift(run);
  }
  const isEdited = all.slice(all.indexOf(turns[0] ?? latest)).some(hasChanged);
  return isEdited && turns.at(-1) === latest ? atLeast(settings.oscillationTurns, turns) : undefined;
}

function betweenVersions({ latest, earlier, settings }: RuleInput): Attempt[] | undefined {
  const [edit] = latest.edits ?? [];
  if (!edit || !hasChanged(latest)) return undefined;
  const turns = [latest];
  const edits = [edit];
  let hasFailedSince = false;
  for (const attempt of earlier.toReversed()) {
    // Each version may satisfy one check and fail another.
    if (attempt.check && hasPassed(attempt) && !hasFailedSince) break;
    if (isFailedRun(attempt)) hasFailedSince = true;
    const other = hasChanged(attempt) ? attempt.edits?.find(({ file }) => file === edit.file) : undefined;
    if (!other) continue;
    if (!hasFailedSince || !alternates(other, edits)) break;
    turns.unshift(attempt);
    edits.unshift(other);
    hasFailedSince = false;
  }
  // A replacement shows the version before it too, which a whole file's rewriting does not.
  return atLeast(settings.oscillationTurns - (edit.from ? 1 : 0), turns);
}

function alternates(edit: Edit, [next, afterNext]: Edit[]): boolean {
  if (next?.from) return edit.from === next.to && edit.to === next.from;
  return edit.to !== next?.to && (!afterNext || edit.to === afterNext.to);
}
