import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { findProject, projectFolder } from '../../config/project.ts';
import { standingText } from './learning.ts';

export const RULE = 'Use `pnpm`, never `npm`.';
const BLOCK = `<!-- unloop:use-pnpm -->\n${RULE}\n<!-- /unloop:use-pnpm -->\n`;
const NOTE = '.claude/memories/use-pnpm.md';
const INDEX = '.claude/memories/index.md';
const NOTES = { 'CLAUDE.md': `@${INDEX}\n`, [INDEX]: '- @use-pnpm.md\n', [NOTE]: BLOCK };
const AGENTS = { 'AGENTS.md': BLOCK };
const CODEX_CONFIG = '../home/.codex/config.toml';
const hops = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, at) => [
      at ? `${at}.md` : 'CLAUDE.md',
      at + 1 < count ? `@${at + 1}.md` : `@${NOTE}`,
    ]),
  );

/** Where a promoted rule stands, and which agents load it from there. The real agents are held to this table too. */
export const LAYOUTS = [
  { name: 'an imported note', files: NOTES, loadedBy: ['claude'] },
  {
    name: 'a note that the index only links to',
    files: { ...NOTES, [INDEX]: '- [Use pnpm](use-pnpm.md) — Packages\n' },
    loadedBy: [],
  },
  { name: 'a note, from a subfolder', files: NOTES, cwd: 'web', loadedBy: [] },
  {
    name: 'a note whose import is commented out',
    files: { ...NOTES, 'CLAUDE.md': `<!--\n@${INDEX}\n-->\n` },
    loadedBy: [],
  },
  { name: 'a note four imports away', files: { ...hops(4), [NOTE]: BLOCK }, loadedBy: ['claude'] },
  { name: 'a note five imports away', files: { ...hops(5), [NOTE]: BLOCK }, loadedBy: [] },
  {
    name: 'an excluded note',
    files: { ...NOTES, '.claude/settings.json': '{"claudeMdExcludes":["**/CLAUDE.md"]}' },
    loadedBy: [],
  },
  { name: 'AGENTS.md', files: AGENTS, loadedBy: ['claude', 'codex'] },
  { name: 'AGENTS.md, from a subfolder', files: AGENTS, cwd: 'web', loadedBy: ['claude', 'codex'] },
  { name: 'AGENTS.md beside CLAUDE.local.md', files: { ...AGENTS, 'CLAUDE.local.md': 'Mine.' }, loadedBy: ['codex'] },
  { name: 'AGENTS.md below a CLAUDE.md', files: { ...AGENTS, '../CLAUDE.md': 'Mine.' }, loadedBy: ['codex'] },
  { name: 'AGENTS.md beside an override', files: { ...AGENTS, 'AGENTS.override.md': 'Mine.' }, loadedBy: ['claude'] },
  {
    name: 'the end of a long AGENTS.md',
    files: { 'AGENTS.md': `${'Be brief.\n'.repeat(3300)}\n${BLOCK}` },
    loadedBy: ['claude'],
  },
  {
    name: 'AGENTS.md with a low limit',
    files: { ...AGENTS, [CODEX_CONFIG]: 'project_doc_max_bytes = 20\n' },
    loadedBy: ['claude'],
  },
  {
    name: 'AGENTS.md in a distrusted project',
    files: { ...AGENTS, [CODEX_CONFIG]: '[projects."PROJECT"]\ntrust_level = "untrusted"\n' },
    loadedBy: ['claude'],
  },
  { name: 'an AGENTS.md that has lost it', files: { 'AGENTS.md': 'Be brief.\n' }, loadedBy: [] },
  { name: 'another worktree', files: { '../worktree/AGENTS.md': BLOCK }, loadedBy: [] },
  {
    name: 'this worktree',
    files: { '../worktree/AGENTS.md': BLOCK },
    cwd: '../worktree',
    loadedBy: ['claude', 'codex'],
  },
  {
    name: 'a skill',
    files: { '.claude/skills/pm/SKILL.md': `---\nname: pm\ndescription: Packages\n---\n${BLOCK}` },
    loadedBy: [],
  },
  { name: 'a user rule', files: { '../home/.claude/rules/use-pnpm.md': BLOCK }, loadedBy: ['claude'] },
  {
    name: 'a user rule for some paths',
    files: { '../home/.claude/rules/use-pnpm.md': `---\npaths: ["src/**"]\n---\n${BLOCK}` },
    loadedBy: [],
  },
  { name: "Codex's own AGENTS.md", files: { '../home/.codex/AGENTS.md': BLOCK }, loadedBy: ['codex'] },
  {
    name: "Codex's own AGENTS.md beside an override",
    files: { '../home/.codex/AGENTS.md': BLOCK, '../home/.codex/AGENTS.override.md': 'Mine.' },
    loadedBy: [],
  },
];

export function addWorktree(box) {
  const git = (...args) => execaSync('git', args, { cwd: box.project, env: box.env, extendEnv: false });
  git('-c', 'user.name=A', '-c', 'user.email=a@example.test', 'commit', '--allow-empty', '-m', 'Start');
  git('worktree', 'add', '../worktree');
  return join(box.root, 'worktree');
}

export const saveLessonText = (box, name, text) =>
  box.write(join(projectFolder(box.home, findProject(box.project)), 'lessons', `${name}.md`), text);

/** Writes a layout, with its lesson marked by an absolute path as version 1 did. Returns where the session starts. */
export function arrange(box, { files, cwd = '.' }) {
  const paths = Object.keys(files);
  if (paths.some((path) => path.startsWith('../worktree'))) addWorktree(box);
  for (const path of paths) box.write(path, files[path].replace('PROJECT', box.project.replaceAll('\\', '\\\\')));
  const promoted = JSON.stringify(join(box.project, paths.find((path) => files[path].includes(RULE)) ?? 'AGENTS.md'));
  saveLessonText(
    box,
    'use-pnpm',
    standingText('use-pnpm', 'Packages', RULE).replace('origin:', `promoted: ${promoted}\norigin:`),
  );
  mkdirSync(join(box.project, cwd), { recursive: true });
  return join(box.project, cwd);
}
