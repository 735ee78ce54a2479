import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { repository } from '../support/sandbox.ts';

const manual = readdirSync(join(repository, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

const proseOf = (page) => readFileSync(join(repository, page), 'utf8').replace(/^```.*?^```$/gms, '');

function anchorsOf(page) {
  return [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

function linksOf(page) {
  return [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
    file: path ? join(dirname(page), path) : page,
    anchor,
  }));
}

test.for(['README.md', ...manual])('every link in %s leads to a file and a heading that exist', (page) => {
  const broken = linksOf(page).filter(
    ({ file, anchor }) => !existsSync(join(repository, file)) || (anchor && !anchorsOf(file).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test('the README lists every page of the manual', () => {
  expect(linksOf('README.md').map(({ file }) => file)).toEqual(
    expect.arrayContaining(manual.map((page) => join(page))),
  );
});

test.for(['docs/architecture.md', 'docs/adapters.md'])('every source file that %s names exists', (page) => {
  const sources = readdirSync(repository, { withFileTypes: true })
    .filter(({ name }) => !/^(\.|node_modules$|dist$|test$)/.test(name))
    .flatMap((entry) =>
      entry.isDirectory()
        ? readdirSync(join(repository, entry.name), { recursive: true }).map((path) => join(entry.name, path))
        : entry.name,
    );
  // A file is named from the root, or from a folder that the sentence has named.
  const exists = (name) => existsSync(join(repository, name)) || sources.some((path) => path.endsWith(join('/', name)));
  const named = proseOf(page).match(/(?<=`)[\w/.-]+\.ts(?=`)/g);
  expect(named.filter((name) => !exists(name))).toEqual([]);
});
