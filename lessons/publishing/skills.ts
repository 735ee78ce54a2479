import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { claudeFolder } from '../../agents/index.ts';
import {
  followLinks,
  isInside,
  readTextFile,
  UserError,
  unlessUnreadable,
  type Workspace,
} from '../../config/index.ts';
import { agentFoldersOf } from '../../gate/index.ts';
import { best, likeness, sharedWords, topicWords } from '../../text/index.ts';
import { promotedBlock, setFrontMatterKey } from '../file/index.ts';
import type { Routing } from './caller.ts';
import type { ChangeSet } from './change-set.ts';
import { type Entry, titleOf } from './entry.ts';
import { appended, withBlockRenewed } from './markdown.ts';
import { descriptionIn } from './notes.ts';
import { pathsIn, readInRepository, refuseOutside } from './repository.ts';

const SKILL_FILE = 'SKILL.md';
/** plugins/cache/MARKETPLACE/PLUGIN/VERSION/skills/NAME */
const MAX_PLUGIN_DEPTH = 6;
const MAX_PLUGIN_FOLDERS = 2000;
/** A description is one line, so less of it need be shared than of two notes. */
const SAME_TASK = 0.4;
/** An upgrade writes these anew. */
const INSTALLED_BY_UNLOOP = ['avoid-repeating-failures', 'reflect-on-session'];

export interface Skill {
  name: string;
  file: string;
  text: string;
  owner: 'repository' | 'user' | 'plugin';
}

/** The repository's skills, then the user's, then those of plugins and marketplaces. */
export function listSkills({ host, project: { root } }: Workspace): Skill[] {
  const own = agentFoldersOf(host);
  const plugins = own.map((folder) => join(folder, 'plugins'));
  const filesIn = (folder: string): string[] => pathsIn(join(folder, 'skills')).map((one) => join(one, SKILL_FILE));
  const shared = ['.claude', '.agents', '.codex'].map((name) => join(root, name)).filter((one) => !own.includes(one));
  const skill = (file: string, text: string | undefined, owner: Skill['owner']): Skill[] =>
    text === undefined ? [] : [{ name: basename(dirname(file)), file, text, owner }];
  return [
    ...shared.flatMap(filesIn).flatMap((file) => skill(file, readInRepository(root, file), 'repository')),
    ...[...own.flatMap(filesIn), ...plugins.flatMap(pluginSkillFiles)].flatMap((file) => {
      const text = unlessUnreadable(() => readTextFile(file));
      const isPlugin = text !== undefined && plugins.some((one) => isInside(followLinks(file), followLinks(one)));
      return skill(file, text, isPlugin ? 'plugin' : 'user');
    }),
  ].filter(({ name }) => !INSTALLED_BY_UNLOOP.includes(name));
}

interface PlacedSkill {
  file: string;
  /** A plugin's skill covers the task, and the file is a copy of it. */
  isCopy: boolean;
}

interface Reach {
  /** It belongs in the repository. */
  isShared: boolean;
  /** It may patch a skill that the repository already has. */
  mayShare: boolean;
  /** Its wording for a file that every project reads. */
  outsideRepository?: Entry;
}

/** Patches the skill that covers the task, or writes a new one. */
export function placeSkill(routing: Routing, changeSet: ChangeSet, entry: Entry, reach: Reach): PlacedSkill {
  const { isShared, mayShare, outsideRepository = entry } = reach;
  const skills = listSkills(routing);
  const covering = (isOpen: (skill: Skill) => boolean): Skill | undefined =>
    best(skills.filter(isOpen), (skill) => fit(skill, entry), SAME_TASK);
  const editable = covering(({ owner }) => (owner === 'repository' ? mayShare : owner === 'user' && !isShared));
  const worded = isShared || editable?.owner === 'repository' ? entry : outsideRepository;
  if (editable) {
    changeSet.write('skill', editable.file, patched(changeSet.read(editable.file) ?? '', worded), entry.reason);
    return { file: editable.file, isCopy: false };
  }
  // A plugin's text is not the user's to publish in a repository.
  const foreign = isShared ? undefined : covering(({ owner }) => owner === 'plugin');
  const name = foreign ? `${foreign.name}-local` : entry.name;
  const file = join(skillsFolder(routing, isShared), name, SKILL_FILE);
  if (isShared) refuseOutside(routing.project.root, file);
  if (existsSync(file)) throw new UserError(`${file} is taken. Choose another name.`);
  if (foreign) {
    const origin = `A local copy of a plugin's skill. The files that it names are in \`${dirname(foreign.file)}\`.`;
    const copy = appended(setFrontMatterKey(foreign.text, 'name', name), origin);
    const reason = `A local copy, since a plugin's ${foreign.name} is never edited. ${entry.reason}`;
    changeSet.write('skill', file, patched(copy, worded), reason);
  } else {
    const head = stringify({ name, description: worded.description }, { lineWidth: 0 });
    const text = `---\n${head}---\n\n# ${titleOf(entry)}\n\n${promotedBlock(name, worded.text)}\n`;
    changeSet.write('skill', file, text, entry.reason);
  }
  return { file, isCopy: foreign !== undefined };
}

function fit({ name, text }: Skill, entry: Entry): number {
  if (name === entry.name) return 2;
  const [named, said] = [topicWords(name.replace(/-local$/, '')), topicWords(`${entry.name} ${entry.description}`)];
  const about = `${name} ${descriptionIn(text)}`;
  // One word in common is chance, even when it is the skill's whole name.
  const isNamed = named.size > 0 && sharedWords(named, said) === named.size && sharedWords(topicWords(about), said) > 1;
  return likeness(about, `${entry.name} ${entry.description}`) + (isNamed ? SAME_TASK : 0);
}

function patched(text: string, entry: Entry): string {
  const section = `## ${entry.section || titleOf(entry)}\n\n${entry.text}`;
  return withBlockRenewed(text, entry.name, entry.text) ?? appended(text, promotedBlock(entry.name, section));
}

function skillsFolder({ agentId, host, project }: Routing, isShared: boolean): string {
  if (agentId !== 'claude') return join(isShared ? project.root : host.userHome, '.agents', 'skills');
  return join(isShared ? join(project.root, '.claude') : claudeFolder(host), 'skills');
}

function pluginSkillFiles(plugins: string): string[] {
  const files: string[] = [];
  for (let depth = 0, folders = [plugins]; depth < MAX_PLUGIN_DEPTH; depth++) {
    const inside = folders
      .flatMap(pathsIn)
      .filter((path) => basename(path) !== 'node_modules' && !/\.[a-z]+$/.test(path));
    const isSkill = (path: string): boolean => basename(dirname(path)) === 'skills';
    files.push(...inside.filter(isSkill).map((path) => join(path, SKILL_FILE)));
    folders = inside.filter((path) => !isSkill(path)).slice(0, MAX_PLUGIN_FOLDERS);
  }
  return files;
}
