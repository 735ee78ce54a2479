import { buffer } from 'node:stream/consumers';
import { readTextFile, UserError } from '../../config/index.ts';
import { checkImport, findLesson, lessonFile, listLessons, trustLessons } from '../../lessons/file/index.ts';
import { decodeText } from '../../text/index.ts';
import { warn } from '../terminal.ts';
import { currentWorkspace } from '../workspace.ts';
import { chosenHome, type LessonOptions } from './choice.ts';
import { refusal, requireYesWithJson, save } from './save.ts';

export async function add(source: string, options: LessonOptions): Promise<void> {
  requireYesWithJson(options);
  const workspace = await currentWorkspace();
  const isStdin = source === '-';
  const given = isStdin ? decodeText(await buffer(process.stdin)) : readTextFile(source);
  if (given === undefined) throw new UserError(`${source} does not exist`);
  const { findings, accepted } = checkImport(given, isStdin ? '' : source, workspace.config);
  if (!accepted) throw refusal(isStdin ? 'stdin' : source, findings);

  const { lesson, text, isTriggerProse } = accepted;
  const { name } = lesson;
  const home = chosenHome(options) ?? 'project';
  const { lessons, untrusted, problems } = listLessons(workspace);
  const existing = findLesson([...lessons, ...untrusted], name, home);
  const file = existing?.file ?? lessonFile(workspace, home, name);
  const obstacle = problems.find((problem) => file.startsWith(problem.file))?.message;
  const other = [...lessons, ...untrusted].find((one) => one.file === file && one !== existing);
  if (obstacle) throw new UserError(`The lesson was not saved. Mend or move this first: ${obstacle}`);
  if (other)
    throw new UserError(`The lesson was not saved: ${file} holds the lesson ${other.name}. Choose another name.`);

  await save(workspace, { name, home, file, before: existing?.text, after: text }, options);
  // The whole text is the user's own, even where it replaces one that was never trusted.
  if (home === 'team' && (options.yes || existing?.text !== text) && readTextFile(file) === text) {
    trustLessons(workspace, [text]);
  }
  if (isTriggerProse) {
    warn(`its Trigger quotes no command or error, so it may never match; check \`when\`: unloop lessons edit ${name}`);
  }
}
