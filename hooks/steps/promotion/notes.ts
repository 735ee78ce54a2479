import type { Promoted, PromotionNews } from '../../../lessons/publishing/index.ts';
import type { Note } from '../../step.ts';

export function promotionNewsNote({ name, episodes, rung }: PromotionNews): Note {
  const why = `the lesson ${name} has now been needed ${episodes} times`;
  const housekeeping = rung === 'proposed' ? `${why}, and its promotion is proposed (\`unloop pending\`)` : why;
  return { source: { kind: 'notice', name: 'promotion' }, why, housekeeping };
}

/** Not housekeeping, which may be dropped: a file was written unasked. */
export function promotedNote({ id, name, path }: Promoted): Note {
  return {
    source: { kind: 'notice', name: 'promotion' },
    why: `promoted the lesson ${name}`,
    toUser: `promoted the lesson ${name} to ${path}: \`unloop undo ${id}\` takes it back`,
  };
}
