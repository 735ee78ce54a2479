import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { settingsDiff } from '../../setup/diff.ts';
import { addTo, removeFrom } from '../../setup/edit/shared-file.ts';
import { parseToml } from '../../setup/edit/toml-table.ts';
import { setUserConfig } from '../../setup/user-config.ts';
import { user } from './user.ts';

const handler = (version) => ({ type: 'command', command: `node /${version}/unloop.cjs hook claude` });
const hooks = (version) => ({
  kind: 'hooks',
  file: 'settings.json',
  hooks: { Stop: { hooks: [handler(version)] }, PreToolUse: handler(version) },
  required: { version: 1 },
});
const server = (version) => ({
  kind: 'server',
  file: 'config.toml',
  path: ['mcp_servers', 'unloop'],
  value: { command: 'node', args: [`/${version}/unloop.cjs`, 'serve'], env_vars: ['UNLOOP_HOME'] },
});

const gap = fc.constantFrom('', '', ' ', '\n', '\n  ', '\r\n\t', '  \n\n    ', ' // a, }\n', '/* ] */');
const container = (open, close, members) =>
  fc.tuple(members, fc.array(gap, { minLength: 12, maxLength: 12 }), fc.boolean()).map(([items, gaps, hasComma]) => {
    const inside = items.map((item, index) => gaps[index] + item + gaps[index + 5]).join(',');
    return open + inside + (hasComma && inside ? ',' : '') + gaps[11] + close;
  });
const object = (fields) =>
  container(
    '{',
    '}',
    fc
      .record(fields, { requiredKeys: [] })
      .map((values) => Object.entries(values).map(([key, value]) => `"${key}": ${value}`)),
  );
const list = container('[', ']', fc.array(fc.constant('{"command": "mine"}'), { maxLength: 2 }));
const root = object({
  model: fc.constant('"é"'),
  hooks: object({ Stop: list, Other: list }),
  last: fc.constant('1.0'),
});
const settings = fc.tuple(
  gap,
  fc.oneof({ arbitrary: root, weight: 9 }, { arbitrary: fc.constant(''), weight: 1 }),
  gap,
);

test('any JSON layout comes back byte for byte after an install, an upgrade and an uninstall', () => {
  fc.assert(
    fc.property(settings, (pieces) => {
      const original = pieces.join('');
      const upgraded = addTo(addTo(original, hooks('old'), original), hooks('new'), original);
      const errors = [];
      const value = parse(upgraded, errors, { allowTrailingComma: true });
      expect(errors).toEqual([]);
      expect(value.hooks.Stop).toEqual([...(parse(original)?.hooks?.Stop ?? []), { hooks: [handler('new')] }]);
      expect(addTo(upgraded, hooks('new'), original)).toBe(upgraded);
      expect(removeFrom(upgraded, hooks('any'), original)).toBe(original);
    }),
    { seed: 1, numRuns: 1500 },
  );
});

test('strict JSON stays strict, in its own indentation and line endings', () => {
  const styled = (value) => JSON.stringify(value, null, '\t').replaceAll('\n', '\r\n');
  const original = styled({ hooks: { Stop: [] }, model: 'opus' });
  const added = addTo(original, hooks('v'), original);
  expect(added).toBe(styled(JSON.parse(added)));
});

test("a handler that the user put in unloop's group stays, and a duplicate of unloop's goes", () => {
  const mine = { type: 'command', command: 'say done' };
  const text = JSON.stringify({ hooks: { Stop: [{ hooks: [handler('a'), mine] }, { hooks: [handler('b')] }] } });
  expect(JSON.parse(addTo(text, hooks('c'), '')).hooks.Stop).toEqual([{ hooks: [handler('c'), mine] }]);
  expect(JSON.parse(removeFrom(text, hooks('c'), '')).hooks).toEqual({ Stop: [{ hooks: [mine] }] });
});

test.for([
  '',
  '\n',
  '# only a comment',
  'model = "x"\r\n\r\n[mcp_servers.mine]\r\ncommand = "m" # mine\r\n\r\n\r\n',
  'notes = """\n[mcp_servers.unloop]\n"""\nbig = 9007199254740993',
])('TOML %j comes back byte for byte', (original) => {
  const upgraded = addTo(addTo(original, server('old'), original), server('new'), original);
  expect(parseToml(upgraded).mcp_servers.unloop).toEqual(server('new').value);
  expect(removeFrom(upgraded, server('any'), original)).toBe(original);
});

test("an upgrade keeps what the user added to the service's table, and an uninstall keeps the tables after it", () => {
  const later = '\n# trusted\n[hooks.state."a:b"]\ntrusted_hash = "x"\n';
  const edited = addTo('model = "x"\n', server('old'), '').replace('"UNLOOP_HOME"', '\n  "UNLOOP_HOME",\n  "MINE",\n');
  const upgraded = addTo(`${edited}\n[mcp_servers.unloop.env]\nA = "1"\n${later}`, server('new'), '');
  expect(parseToml(upgraded).mcp_servers.unloop).toEqual({
    ...server('new').value,
    env_vars: ['UNLOOP_HOME', 'MINE'],
    env: { A: '1' },
  });
  expect(removeFrom(upgraded, server('any'), '')).toBe(`model = "x"\n${later}`);
});

test.for([
  [hooks('v'), '{\n"hooks": []\n}', 'settings.json: line 2: hooks should be an object'],
  [hooks('v'), '{"hooks": {"Stop": null}}', 'hooks.Stop should be a list'],
  [hooks('v'), '[]', 'the file should be an object'],
  [server('v'), 'a = 1\nkey = "secret', /^config.toml: line 2 is not valid TOML \([^\n]*\)$/],
  [server('v'), 'mcp_servers = { mine = { command = "m" } }', 'use --transport command'],
  [server('v'), '[mcp_servers.unloop]\ncommand = "mine"', "is not unloop's own entry"],
])('a file that cannot take the entry is refused with the cause (%#)', ([placement, text, message]) => {
  expect(() => addTo(text, placement, text)).toThrow(message);
});

test.for([0, 2])('a diff shows none of the settings around the change (indent %i)', (indent) => {
  const before = JSON.stringify(
    { first: 'canary', hooks: { Stop: [{ command: 'canary' }] }, last: 'canary' },
    null,
    indent,
  );
  const after = addTo(before, hooks('v'), before);
  for (const diff of [settingsDiff(before, after), settingsDiff(after, before)]) {
    expect(diff).toContain('/v/unloop.cjs hook claude');
    expect(diff).not.toContain('canary');
  }
});

test('setting a config key keeps the rest of the file as it was written', () => {
  const me = user();
  me.save('.unloop/config.json', '\ufeff{\r\n\t"capture": "off" // for now\r\n}');
  setUserConfig(me.home, ['capture'], 'auto');
  setUserConfig(me.home, ['reviewer', 'backend'], 'codex');
  expect(me.text('.unloop/config.json')).toBe(
    '\ufeff{\r\n\t"capture": "auto", // for now\r\n\t"reviewer": {\r\n\t\t"backend": "codex"\r\n\t}\r\n}',
  );
});
