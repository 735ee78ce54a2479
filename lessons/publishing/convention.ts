import { dirname, join, relative } from 'node:path';
import { followLinks, isInside, UserError } from '../../config/index.ts';
import { best, likeness, markFences, SAME_TOPIC, sharedWords, topicWords } from '../../text/index.ts';
import { promotedBlock } from '../file/index.ts';
import type { Routing } from './caller.ts';
import type { ChangeSet } from './change-set.ts';
import { type Entry, titleOf } from './entry.ts';
import { addedToSection, appended, type MarkdownSection, sectionsOf, withBlockRenewed } from './markdown.ts';
import { type NoteFolder, noteOnTopic, repositoryNotes, writeNote } from './notes.ts';
import { findInstructions, type Instructions, memoriesFolder, refuseOutside } from './repository.ts';

const LIST_MARK = /^\s*(?:[-*+]|\d+\.)\s+/;
/** A section fits by a word of its heading, or by this many of its text. */
const HEADING_WEIGHT = 4;
const CATCH_ALL = /^(?:(?:general|project|code|coding) )?(?:conventions|rules|guidelines|gotchas|notes|lessons)$/i;
const NOT_IMPORTED = 'Claude Code will read this only if CLAUDE.md gains the line `@AGENTS.md`.';

/** Puts a convention where the repository's agents will read it. Returns that file. */
export function placeConvention(routing: Routing, changeSet: ChangeSet, entry: Entry): string {
  const instructions = findInstructions(routing.project.root);
  const noteFolder = repositoryNotes(routing);
  const files = sectionedFiles(routing, instructions);
  const write = (file: string, text: string): string => {
    const isUnread = file === instructions.agents && instructions.claude && !instructions.imported.includes(file);
    changeSet.write('instructions', file, text, isUnread ? `${NOT_IMPORTED} ${entry.reason}` : entry.reason);
    return file;
  };

  for (const file of files) {
    const text = changeSet.read(file) ?? '';
    const renewed = withBlockRenewed(text, entry.name, entry.text) ?? withLineRenewed(text, entry);
    if (renewed !== undefined) return write(file, renewed);
  }
  if (instructions.claude && withLineRenewed(changeSet.read(instructions.claude) ?? '', entry) !== undefined) {
    throw new UserError(`${instructions.claude} already covers this. If it is wrong there, tell the user.`);
  }
  const hasNote = noteFolder && noteOnTopic(noteFolder, entry);
  const fitting = hasNote ? undefined : fittingSection(changeSet, files, entry);
  if (fitting) {
    const { file, section } = fitting;
    return write(file, addedToSection(changeSet.read(file) ?? '', section, promotedBlock(entry.name, entry.text)));
  }

  const isClaudes = instructions.agents
    ? instructions.claude && routing.agentId === 'claude'
    : instructions.claude || routing.agentId === 'claude';
  if (noteFolder && (hasNote || isClaudes)) return addNote(routing, changeSet, noteFolder, instructions, entry);
  const file = instructions.agents ?? newFile(routing, 'AGENTS.md');
  return write(file, withOwnSection(changeSet.read(file), entry));
}

/** Puts a promoted lesson in AGENTS.md, which most agents read, and has CLAUDE.md import that. Returns the file. */
export function placeForAllAgents(routing: Routing, changeSet: ChangeSet, entry: Entry): string {
  const { agents, claude, imported } = findInstructions(routing.project.root);
  const file = agents ?? newFile(routing, 'AGENTS.md');
  const text = changeSet.read(file) ?? '';
  const section = fittingSection(changeSet, [file], entry)?.section;
  const added = section
    ? addedToSection(text, section, promotedBlock(entry.name, entry.text))
    : withOwnSection(text, entry);
  changeSet.write('instructions', file, withBlockRenewed(text, entry.name, entry.text) ?? added, entry.reason);
  if (claude && !imported.includes(file)) addImport(changeSet, claude, file, 'So that Claude Code reads AGENTS.md');
  return file;
}

function withOwnSection(text: string | undefined, entry: Entry): string {
  return appended(text, promotedBlock(entry.name, `## ${entry.section || titleOf(entry)}\n\n${entry.text}`));
}

/** The instruction files that may be added to. CLAUDE.md itself is not among them. */
export function sectionedFiles({ project }: Pick<Routing, 'project'>, { imported, agents }: Instructions): string[] {
  const files = new Set([...imported, ...(agents ? [agents] : [])]);
  return [...files].filter((file) => !isInside(file, memoriesFolder(project.root)) && !/\.local\.md$/i.test(file));
}

function fittingSection(
  changeSet: ChangeSet,
  files: string[],
  entry: Entry,
): { file: string; section: MarkdownSection } | undefined {
  const words = topicWords(`${entry.name} ${entry.description} ${entry.section ?? ''} ${entry.text}`);
  const candidates = files.flatMap((file) => {
    const sections = sectionsOf(changeSet.read(file) ?? '');
    // A file's title is about everything in it.
    const own = sections.length > 1 && sections[0]?.level === 1 ? sections.slice(1) : sections;
    return own.map((section) => ({ file, section }));
  });
  const score = ({ section: { heading, body } }: { section: MarkdownSection }): number => {
    if (heading.toLowerCase() === entry.section?.toLowerCase()) return Number.MAX_SAFE_INTEGER;
    const inHeading = sharedWords(topicWords(heading), words);
    const inBody = sharedWords(topicWords(body), words);
    // A long section shares a few words with anything.
    return HEADING_WEIGHT * inHeading + (inHeading > 0 || 2 * inBody >= words.size ? inBody : 0);
  };
  return best(candidates, score, HEADING_WEIGHT) ?? candidates.find(({ section }) => CATCH_ALL.test(section.heading));
}

/** The text with its line on the same topic reworded. Undefined when it has none. */
function withLineRenewed(text: string, entry: Entry): string | undefined {
  if (entry.text.includes('\n')) return undefined;
  const lines = text.split('\n');
  const prose = markFences(lines, 0).filter((line) => line.fence === undefined && !/^(?:#|<!--|@)/.test(line.text));
  const old = best(prose, (line) => likeness(line.text, entry.text), SAME_TOPIC);
  if (old === undefined) return undefined;
  return lines.with(old.number, (LIST_MARK.exec(old.text)?.[0] ?? '') + entry.text.replace(LIST_MARK, '')).join('\n');
}

function addNote(
  routing: Routing,
  changeSet: ChangeSet,
  noteFolder: NoteFolder,
  instructions: Instructions,
  entry: Entry,
): string {
  const file = writeNote(changeSet, noteFolder, entry);
  if (instructions.imported.includes(followLinks(noteFolder.index))) return file;
  addImport(changeSet, instructions.claude ?? newFile(routing, 'CLAUDE.md'), noteFolder.index, 'Loads the index');
  return file;
}

function addImport(changeSet: ChangeSet, claude: string, file: string, reason: string): void {
  const line = `@${relative(dirname(claude), file).replaceAll('\\', '/')}`;
  const text = changeSet.read(claude);
  if (!text?.split('\n').includes(line)) changeSet.write('instructions', claude, appended(text, line), reason);
}

function newFile({ project: { root } }: Routing, name: string): string {
  const file = join(root, name);
  refuseOutside(root, file);
  return file;
}
