import type { Command } from 'commander';
import {
  COMMON_SETTINGS,
  checkSetting,
  currentHost,
  defaultConfig,
  listSettings,
  openWorkspace,
  type SettingSchema,
  settingIn,
  UsageError,
  type Workspace,
} from '../config/index.ts';
import { openRecord, setUserConfig, unsetUserConfig } from '../setup/index.ts';
import { tryParseJson } from '../text/index.ts';
import { print, printJson, warn } from './terminal.ts';

export function addConfigCommand(program: Command): void {
  const config = program.command('config').description('Show and change settings');
  config
    .command('get', { isDefault: true })
    .description('Show a setting as it applies here; without a key, the common ones and those that are changed')
    .argument('[key]', 'such as mode, or reviewer.backend')
    .option('--all', 'every setting')
    .option('--json', 'print it as JSON')
    .action(get);
  config
    .command('set')
    .description('Change a setting in your own config')
    .argument('<key>')
    .argument('<value...>', 'for a list, each of its entries')
    .action(set);
  config.command('unset').description('Go back to the default').argument('<key>').action(unset);
}

async function get(key: string | undefined, { all, json }: { all?: boolean; json?: boolean }): Promise<void> {
  const workspace = await open();
  const inForce = (one: string): unknown => settingIn(workspace.config, one);
  if (key !== undefined) {
    schemaOf(key);
    return json ? printJson(inForce(key)) : print(shown(inForce(key)));
  }
  const settings = listSettings();
  const isChanged = (one: string): boolean => shown(inForce(one)) !== shown(settingIn(defaultConfig, one));
  const keys = [...new Set([...COMMON_SETTINGS, ...[...settings.keys()].filter((one) => all || isChanged(one))])];
  if (json) return printJson(Object.fromEntries(keys.map((one) => [one, inForce(one)])));
  for (const one of keys) {
    const was = isChanged(one) ? `  (default: ${shown(settingIn(defaultConfig, one))})` : '';
    print(`${one} = ${shown(inForce(one))}${was}\n    ${settings.get(one)?.description}`);
  }
  print(`\n\`unloop config set KEY VALUE\` changes one.${all ? '' : ' --all shows every setting.'}`);
}

async function set(key: string, words: string[]): Promise<void> {
  const value = parseValue(schemaOf(key), words);
  checkSetting(key, value);
  const { home } = await openWorkspace(currentHost(), process.cwd());
  setUserConfig(home, key.split('.'), value);
  const here = shown(settingIn((await open()).config, key));
  print(`${key} = ${shown(value)}${here === shown(value) ? '' : `, but here it is ${here}`}`);
  remindOfCodex(home, key);
}

async function unset(key: string): Promise<void> {
  schemaOf(key);
  const { home } = await openWorkspace(currentHost(), process.cwd());
  unsetUserConfig(home, key.split('.'));
  print(`${key} = ${shown(settingIn((await open()).config, key))}`);
  remindOfCodex(home, key);
}

/** A bad config is told, and must not keep the user from mending it. */
async function open(): Promise<Workspace> {
  const workspace = await openWorkspace(currentHost(), process.cwd());
  for (const problem of workspace.configProblems) warn(problem);
  return workspace;
}

function schemaOf(key: string): SettingSchema {
  const settings = listSettings();
  const schema = settings.get(key);
  if (schema) return schema;
  const near = [...settings.keys()].filter((one) => key !== '' && one.toLowerCase().includes(key.toLowerCase()));
  const help = near.length > 0 ? `These are: ${near.join(', ')}.` : '`unloop config --all` lists them.';
  throw new UsageError(`No setting is named ${key}. ${help}`);
}

function parseValue({ type }: SettingSchema, words: string[]): unknown {
  const text = words.join(' ');
  const parsed = tryParseJson(text);
  if (type === 'array') return Array.isArray(parsed) ? parsed : words;
  return type === 'string' ? text : (parsed ?? text);
}

function shown(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value ?? null);
}

function remindOfCodex(home: string, key: string): void {
  if (key !== 'reviewer.backend' && key !== 'reviewer.env') return;
  if (
    openRecord(home)
      .read()
      .parts.some(({ kind, agent }) => kind === 'hooks' && agent === 'codex')
  )
    print('Run `unloop install --with-hooks` again: Codex passes sign-in variables on only while a reviewer is on.');
}
