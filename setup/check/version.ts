import type { Diagnosis, InstallSite, Transport } from '../../agents/index.ts';
import { installCommand, type Target, uninstallCommand } from '../parts.ts';
import { agentVersion, isOlder } from '../versions.ts';

/** One way in which unloop is registered with an agent. */
export interface Route {
  site: InstallSite;
  via: Transport | 'plugin';
}

const CHECK = 'version';
const NAMES = { command: "unloop's hooks", service: 'the service', plugin: 'the plugin' };

export async function checkVersion(target: Target, routes: readonly Route[]): Promise<Diagnosis[]> {
  const { agent, registration } = target;
  const { oldestVersions, program } = registration;
  if (!oldestVersions || !routes[0]) return [];
  const answer = await agentVersion(routes[0].site.host, registration);
  if (answer.version === undefined) {
    const needed = routes
      .map(({ site, via }) => oldestVersions(site)[via])
      .reduce((one, other) => (isOlder(one, other) ? other : one));
    const message = `assumed to be ${needed} or later, since ${answer.whyUnknown}`;
    const remedy = `Put a working \`${program}\` on PATH to have it checked.`;
    return [{ check: CHECK, level: 'warning', message, remedy }];
  }

  const { version } = answer;
  const problems = routes.flatMap((route): Diagnosis[] => {
    const oldest = oldestVersions(route.site);
    if (!isOlder(version, oldest[route.via])) return [];
    const risk = route.via === 'plugin' ? '' : ', and may ignore the whole settings file over it';
    const message = `${agent.title} ${version} is too old for ${NAMES[route.via]}${risk}`;
    const otherwise = isOlder(version, oldest.command) ? removal(target, route) : switchToCommand(target, route);
    return [
      {
        check: CHECK,
        level: 'problem',
        message,
        remedy: `Upgrade it to ${oldest[route.via]} or later, or ${otherwise}.`,
      },
    ];
  });
  return problems.length > 0 ? problems : [{ check: CHECK, level: 'ok', message: version }];
}

export function switchToCommand(target: Target, { site, via }: Route): string {
  return `${via === 'plugin' ? 'remove the plugin and ' : ''}run \`${installCommand(target, site)} --transport command\``;
}

function removal(target: Target, { site, via }: Route): string {
  return via === 'plugin' ? 'remove the plugin' : `run \`${uninstallCommand(target, site)}\``;
}
