import type { InstallSite, Transport } from '../agents/index.ts';
import { errorMessage, UserError } from '../config/index.ts';
import { addTo } from './edit/shared-file.ts';
import { ANY_LAUNCH, type Target, uninstallCommand } from './parts.ts';
import { readSaved } from './saved-file.ts';
import { agentVersion, isOlder } from './versions.ts';

/** A transport and what the user should know of it, or why no hooks may be written. */
type Choice = { transport: Transport; note?: string } | { refusal: string };

/** From the command line. */
interface Asked {
  agents: readonly string[];
  transport?: Transport;
}

/** An agent may drop a whole settings file over one hook that it does not know, so each is asked for its version. */
export async function chooseTransports(
  targets: readonly Target[],
  site: InstallSite,
  asked: Asked,
  installedFor?: (target: Target) => Transport | undefined,
): Promise<{ chosen: { target: Target; transport: Transport }[]; notes: string[] }> {
  const choices = await Promise.all(
    targets.map(async (target) => ({
      target,
      ...(await choose(target, site, asked.transport, installedFor?.(target))),
    })),
  );
  const chosen = choices.flatMap((choice) => ('refusal' in choice ? [] : choice));
  const refusals = choices.flatMap((choice) => ('refusal' in choice ? choice.refusal : []));
  // An old agent that was merely found must not keep the others from their hooks.
  if (refusals.length > 0 && (asked.agents.length > 0 || chosen.length === 0))
    throw new UserError([...refusals, 'Nothing was written.'].join('\n'));
  const notes = [...chosen.flatMap(({ note }) => note ?? []), ...refusals.map((refusal) => `Skipped: ${refusal}`)];
  return { chosen, notes };
}

async function choose(target: Target, site: InstallSite, asked?: Transport, installed?: Transport): Promise<Choice> {
  const { agent, registration } = target;
  const wanted = asked ?? installed ?? 'service';
  const oldest = registration.oldestVersions?.(site);
  if (!oldest) {
    const obstacle =
      wanted === 'service' && !asked && (registration.serviceObstacle?.(site) ?? unfitList(target, site));
    return obstacle ? fallBack(`${agent.title} does not get unloop's tools: ${obstacle}`) : { transport: wanted };
  }

  const answer = await agentVersion(site.host, registration);
  const { version } = answer;
  if (version && isOlder(version, oldest.command)) {
    const removal = installed ? ` Until then, remove them: \`${uninstallCommand(target, site)}\`.` : '';
    return {
      refusal: `${agent.title} ${version} is too old for unloop's hooks. Upgrade it to ${oldest.command} or later.${removal}`,
    };
  }
  if (wanted === 'service' && version && isOlder(version, oldest.service)) {
    const reason = `${agent.title} ${version} is too old for the service, which needs ${oldest.service} or later`;
    return asked ? { refusal: `${reason}. Upgrade it, or use --transport command.` } : fallBack(reason);
  }
  const obstacle = wanted === 'service' && !asked && registration.serviceObstacle?.(site);
  if (obstacle) return fallBack(`${agent.title} would not start the service: ${obstacle}`);
  if (answer.version !== undefined) return { transport: wanted };

  const otherwise =
    wanted === 'service' ? `use --transport command, which needs ${oldest.command}` : 'upgrade it first';
  const assumption = `Assuming ${agent.title} ${oldest[wanted]} or later, since ${answer.whyUnknown}.`;
  return { transport: wanted, note: `${assumption} An older one may ignore its whole settings file: ${otherwise}.` };
}

/** A list of servers that does not parse, or has an `unloop` of the user's own, must not cost an agent its hooks. */
function unfitList({ registration }: Target, site: InstallSite): string | undefined {
  try {
    for (const entry of registration.placements(site, ANY_LAUNCH)) {
      if (entry.kind === 'server') addTo(readSaved(entry.file)?.text ?? '', entry, '');
    }
    return undefined;
  } catch (error) {
    return errorMessage(error);
  }
}

function fallBack(reason: string): Choice {
  return { transport: 'command', note: `${reason}. Using the command transport.` };
}
