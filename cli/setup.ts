import { type Command, InvalidArgumentError, Option } from 'commander';
import { AGENTS, SCOPES, TRANSPORTS } from '../agents/index.ts';
import { LOCALES, type Locale, PLAIN_FOLDER } from '../setup/index.ts';
import { doctor } from './setup/doctor.ts';
import { install } from './setup/install.ts';

const AGENT_CHOICES = [...AGENTS.map(({ id }) => id), PLAIN_FOLDER];

export function addSetupCommands(program: Command): void {
  program
    .command('install')
    .description('Add the skills, and with --with-hooks the hooks, to your coding agents')
    .option('--with-hooks', 'also register the hooks that catch loops and recall lessons')
    .option('--agent <agents>', `one or more of ${AGENT_CHOICES.join(', ')} (default: those found)`, addAgents)
    .option('--target <dir>', `with --agent ${PLAIN_FOLDER}: the folder to copy the skills into`)
    .addOption(new Option('--scope <scope>', 'all your projects, or this one').choices(SCOPES).default('user'))
    .addOption(
      new Option('--transport <transport>', 'one resident process (the default), or one an event').choices(TRANSPORTS),
    )
    .option(
      '--locale <languages>',
      `add trigger phrases to the skills: ${LOCALES.join(', ')}; en removes them`,
      addLocales,
    )
    .option('-y, --yes', 'do not ask before writing')
    .option('--dry-run', 'show what would change, and write nothing')
    .option('--print-hook-config', 'print the settings to add by hand, and write nothing')
    .option('--force', 'replace skill files that you have edited, after a backup; follow links that leave the project')
    .addOption(new Option('--uninstall', 'remove skills and hooks; lessons are kept').conflicts('printHookConfig'))
    .action(install);
  program
    .command('doctor')
    .description('Check that unloop works here, and say how to mend what does not')
    .option('--json', 'print it as JSON')
    .action(doctor);
}

function addAgents(value: string, earlier: string[] = []): string[] {
  const agents = value.split(',').map((agent) => agent.trim());
  if (agents.every((agent) => AGENT_CHOICES.includes(agent))) return [...earlier, ...agents];
  throw new InvalidArgumentError(`Allowed choices are ${AGENT_CHOICES.join(', ')}.`);
}

/** Takes a system's form too, such as `zh_CN.UTF-8`. English is always there. */
function addLocales(value: string, earlier: Locale[] = []): Locale[] {
  const named = value.split(',').map((locale) => locale.trim().toLowerCase().split(/[-_.]/)[0]);
  if (named.every((name) => name === 'en' || LOCALES.some((locale) => locale === name))) {
    return LOCALES.filter((locale) => named.includes(locale) || earlier.includes(locale));
  }
  throw new InvalidArgumentError(`Allowed choices are en, ${LOCALES.join(', ')}.`);
}
