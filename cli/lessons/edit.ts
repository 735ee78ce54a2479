import { UserError } from '../../config/index.ts';
import { findLesson, listLessons, parseLesson } from '../../lessons/file/index.ts';
import { editCopy } from '../editor.ts';
import { isInteractive } from '../terminal.ts';
import { currentWorkspace } from '../workspace.ts';
import { chosenLesson, type LessonOptions } from './choice.ts';
import { requireYesWithJson, save } from './save.ts';

export async function edit(name: string, options: LessonOptions): Promise<void> {
  requireYesWithJson(options);
  const workspace = await currentWorkspace();
  const library = listLessons(workspace);
  const lesson = chosenLesson(library, name, options);
  if (!isInteractive() && !options.yes) {
    throw new UserError(`Nothing was written. Without a terminal add --yes, or edit ${lesson.file} itself.`);
  }
  await editCopy(workspace, { kind: 'lesson', file: lesson.file, text: lesson.text }, async (after) => {
    const edited = parseLesson(after, lesson.file);
    if (edited.name !== lesson.name && findLesson(library.lessons, edited.name, lesson.home)) {
      throw new UserError(`The lesson was not saved: another is already named ${edited.name}.`);
    }
    await save(workspace, { ...lesson, name: edited.name, before: lesson.text, after }, options);
  });
}
