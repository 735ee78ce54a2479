import { RISKS, type Risk } from '../harmless/dangers.ts';
import { riskOf } from '../harmless/risk.ts';
import { assignment } from './describe.ts';
import type { Adjustment, Remedy } from './remedy.ts';

/** Why a person should read this remedy before an agent is given it, or undefined when it is known to be harmless. */
export function riskOfRemedy(remedy: Remedy, root: string): Risk | undefined {
  const { changes } = remedy;
  if (changes.some(({ kind }) => kind === 'unsandboxed')) return RISKS.unchecks;
  const filled = (text: string): string => text.replace(/<[a-z]+>/g, 'x');
  const steps = changes.flatMap((change) =>
    change.kind === 'step' ? filled(`${change.folder ? `cd ${change.folder} && ` : ''}${change.command}`) : [],
  );
  const dropped = changes.flatMap((change) =>
    change.kind === 'drop' ? change.arg : (change.kind === 'add' && change.replaces) || [],
  );
  const retry = filled(changes.reduce(changed, remedy.for));
  const risk = riskOf({ failed: [remedy.for, ...dropped].join(' '), steps, retry, root });
  return risk ?? (changes.some(isUnreadable) ? RISKS.unknown : undefined);
}

function changed(command: string, change: Adjustment): string {
  switch (change.kind) {
    case 'set':
      return `export ${assignment(change)} && ${command}`;
    case 'unset':
      return `unset ${change.name} && ${command}`;
    case 'folder':
      return `cd ${change.path} && ${command}`;
    case 'add':
      return `${command} ${change.arg}`;
    case 'start': {
      const at = change.from === '' ? command.lastIndexOf('&& ') + 1 : command.lastIndexOf(change.from);
      const start = change.from === '' && at > 0 ? at + 2 : at;
      if (start < 0) return `${command} && ${change.to}`;
      return `${command.slice(0, start)}${change.to} ${command.slice(start + change.from.length)}`.trim();
    }
    default:
      return command;
  }
}

/** What an edit wrote is not kept, and other syntax than a quote, a name or `;` may mean anything. */
function isUnreadable(change: Adjustment): boolean {
  return change.kind === 'edit' || (change.kind === 'rewrite' && !/^(?:\w+|[;'"])$/.test(change.to));
}
