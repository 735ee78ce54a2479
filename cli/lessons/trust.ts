import { describeFinding, lintLesson, listLessons, type StoredLesson, trustLessons } from '../../lessons/file/index.ts';
import { counted } from '../../text/index.ts';
import { confirm, print, printJson, warn } from '../terminal.ts';
import { currentWorkspace } from '../workspace.ts';
import { chosenLesson, type LessonOptions } from './choice.ts';

/** With --json and no --yes, it lists what is waiting and accepts nothing. */
export async function trust(names: string[], options: LessonOptions): Promise<void> {
  const workspace = await currentWorkspace();
  const library = listLessons(workspace);
  const named = names.map((name) => chosenLesson(library, name, { team: true }).name);
  const waiting = library.untrusted.filter(({ name }) => names.length === 0 || named.includes(name));
  for (const { home, message } of library.problems) if (home === 'team') warn(`skipped ${message}`);

  const accepted: StoredLesson[] = [];
  for (const lesson of waiting) {
    // What the user cannot see, such as an invisible character, cannot be accepted.
    const findings = lintLesson(lesson.text, { file: lesson.file, config: workspace.config });
    for (const finding of findings) warn(`not trusted: ${lesson.file}: ${describeFinding(finding)}`);
    if (findings.length > 0) {
      process.exitCode = 1;
      continue;
    }
    if (!options.json) print(`${lesson.file}\n${lesson.text.trimEnd().replace(/^/gm, '  | ')}\n`);
    const isAccepted = options.json ? options.yes : await confirm(`Give ${lesson.name} to your agents?`, options);
    if (!isAccepted) continue;
    trustLessons(workspace, [lesson.text]);
    accepted.push(lesson);
  }

  if (options.json) {
    printJson(
      waiting.map((one) => ({ name: one.name, file: one.file, text: one.text, trusted: accepted.includes(one) })),
    );
  } else {
    print(
      waiting.length === 0
        ? 'No team lesson awaits your trust.'
        : `Trusted ${counted(accepted.length, 'team lesson')}.`,
    );
  }
}
