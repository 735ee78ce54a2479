import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, onTestFinished, test } from 'vitest';
import { failure } from '../support/claude-payloads.ts';
import { JEST_ERROR, saveLesson } from '../support/lessons.ts';
import { bin, sandbox } from '../support/sandbox.ts';
import { startService } from '../support/service.ts';

const SEARCH = { query: JEST_ERROR };

test('an editor that starts the service elsewhere gets the lessons of the folder that it has open', async () => {
  const box = sandbox();
  await saveLesson(box);
  const client = new Client({ name: 'editor', version: '1' }, { capabilities: { roots: {} } });
  client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: [{ uri: pathToFileURL(box.project).href }] }));
  onTestFinished(() => client.close());
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [bin, 'serve'], cwd: box.userHome, env: box.env }),
  );
  expect((await client.callTool({ name: 'search_lessons', arguments: SEARCH })).content[0].text).toContain('BABEL_ENV');
});

test('the root of the file system is not taken for a project', async () => {
  const service = await startService(sandbox(), { cwd: '/' });
  expect(await service.call('search_lessons', SEARCH)).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('cannot tell which project') }],
  });
});

test("another agent's relayed event does not move the tools to its project", async () => {
  const box = sandbox();
  await saveLesson(box);
  const service = await startService(box);
  await box.hook({ ...failure('make', 'error: no rule'), cwd: box.userHome });
  expect((await service.call('search_lessons', SEARCH)).content[0].text).toContain('BABEL_ENV');
});
