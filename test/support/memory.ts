import { join } from 'node:path';
import { autoMemoryFolder } from '../../agents/claude/memory.ts';
import { findProject } from '../../config/project.ts';

export const memoryFolderOf = (box) => autoMemoryFolder(box.host, findProject(box.project));

/** 261 entries in about 160 KB, with the rules at the very end, where Claude Code never gets to. */
export function bloatedMemory(box) {
  const folder = memoryFolderOf(box);
  const entries = Array.from({ length: 261 }, (_, number) => {
    const isRule = number >= 249;
    const type = isRule ? 'feedback' : number % 25 === 0 ? 'reference' : 'project';
    // Half of the rules are known by their front matter alone, and half by their name alone.
    const file = isRule && number % 2 ? `feedback_${number}.md` : `topic-${number}.md`;
    const head = isRule && number % 2 ? '' : `---\nname: topic ${number}\ntype: ${type}\n---\n`;
    box.write(join(folder, file), `${head}About ${number}.\n`);
    const gist = isRule ? `Never skip check RULE-${number}.` : `Work on part ${number}.`;
    return {
      file,
      isRule,
      gist,
      line: `- [Topic ${number}](${file}) — ${gist}${' An update was added here.'.repeat(22)}`,
    };
  });
  const index = box.write(join(folder, 'MEMORY.md'), `# Memory\n\n${entries.map(({ line }) => line).join('\n')}\n`);
  return { folder, index, entries, rules: entries.filter(({ isRule }) => isRule) };
}
