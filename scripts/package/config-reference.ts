import { COMMON_SETTINGS, listSettings } from '../../config/keys.ts';
import { repositorySettings } from '../../config/schema.ts';
import { NO_MAXIMUM } from '../../config/settings/setting.ts';
import { configJsonSchema, type JsonSchema } from './config-schema.ts';

const MARKER = '<!-- The rest is generated from config/settings/ by `npm run docs:config`. -->';

type Entry = [key: string, schema: JsonSchema];

/** The page, with everything after its marker written afresh. */
export function withReference(page: string): string {
  if (!page.includes(MARKER)) throw new Error(`The page has lost this line: ${MARKER}`);
  const entries = entriesOf(configJsonSchema()).filter(([key]) => key !== '$schema');
  const settings = listSettings();
  const common = COMMON_SETTINGS.map((key): Entry => [key, settings.get(key) ?? {}]);
  const isOther = ([key]: Entry): boolean => !COMMON_SETTINGS.includes(key);
  const single = entries.filter(([, schema]) => !schema.properties).filter(isOther);
  const sections = entries
    .filter(([, schema]) => schema.properties)
    .map((entry) => {
      const note = Object.hasOwn(repositorySettings, entry[0]) ? 'A repository may set these.\n\n' : '';
      return `### \`${entry[0]}\`\n\n${note}${table([...settings].filter(([key]) => key.startsWith(`${entry[0]}.`)).filter(isOther))}`;
    });
  return `${[page.split(MARKER)[0] + MARKER, `### The common ones\n\n${table(common)}`, `### Top level\n\n${table(single)}`, ...sections].join('\n\n')}\n`;
}

function entriesOf({ properties = {} }: JsonSchema): Entry[] {
  return Object.entries(properties) as Entry[];
}

function table(settings: Entry[]): string {
  const rows = settings.map(([key, schema]) => {
    if (!schema.description) throw new Error(`The setting ${key} has no description`);
    return [`\`${key}\``, `\`${JSON.stringify(schema.default)}\``, valuesOf(schema), schema.description];
  });
  const head = ['Key', 'Default', 'Values', 'Meaning'];
  return [head, head.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');
}

function valuesOf({ type, enum: choices, minimum, maximum = NO_MAXIMUM }: JsonSchema): string {
  if (choices) return choices.map((choice) => `\`${choice}\``).join(', ');
  if (type === 'array') return 'list';
  if (type === 'boolean') return '`true`, `false`';
  if (minimum === undefined) return type === 'string' ? 'text' : String(type);
  const range = maximum === NO_MAXIMUM ? `${minimum} or more` : `${minimum} to ${maximum}`;
  return type === 'integer' ? range : `${range}, with fractions`;
}
