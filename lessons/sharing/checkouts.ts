import { existsSync, readdirSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import * as z from 'zod/mini';
import {
  checkoutFile,
  findProject,
  PROJECT_ID,
  type Project,
  projectFolder,
  repositoryPath,
  unlessUnreadable,
} from '../../config/index.ts';
import { openInbox } from '../../gate/index.ts';
import { type Document, type Format, openDocument } from '../../store/index.ts';
import { contentHash, lessonFileNames, type Place } from '../file/index.ts';
import { addressOf, type Provenance, readProvenance } from './provenance.ts';

const idSchema = z.string().check(z.regex(PROJECT_ID));

const checkoutSchema = z.object({
  /** As in `Project`. */
  id: idSchema,
  ownId: idSchema,
  mark: z.string(),
  /** Where it was last seen, as `repositoryPath` gives it, and its main worktree there. */
  path: z.string(),
  location: z.string(),
  /** As in `Provenance`. Sources are kept, since git's logs expire. */
  origin: z.optional(z.string()),
  clone: z.optional(z.string()),
  sources: z.array(z.string()),
});

/** A git folder with its worktrees, or a plain folder, and the project that it belongs to. */
export type Checkout = z.infer<typeof checkoutSchema>;
type Stored = Partial<Checkout>;

const format: Format<Stored> = { version: 1, schema: z.partial(checkoutSchema), empty: () => ({}) };

/**
 * Records which project a checkout belongs to, and returns that project. No folder in unloop's home is moved or
 * merged, so an older runtime finds everything where it left it. `places` may hold projects that have no record yet.
 */
export function followRepository({ home, project }: Place, places: () => string[] = () => []): Project {
  const here = findProject(project.root);
  const provenance = readProvenance(here);
  recordEarlierProjects(home, here, () => [...places(), provenance.parent ?? []].flat());
  const checkouts = listCheckouts(home);
  const others = checkouts.filter(({ mark }) => mark !== here.mark);
  const { id, ownId } =
    checkouts.find(({ mark }) => mark === here.mark) ?? idsAtFirstSight(home, here, provenance, others);
  const isFree = !holdsChoices(home, id) && !others.some((other) => other.id === id);
  const relative = isFree ? findRelative(home, provenance, others) : undefined;
  // Evidence and hints of its own are given up only for what the user has chosen.
  const joins = relative && (holdsChoices(home, relative.id) || !existsSync(projectFolder(home, { id })));
  record(home, { ...here, id: joins ? relative.id : id, ownId }, provenance);
  return findProject(project.root, home);
}

export function listCheckouts(home: string): Checkout[] {
  const folder = dirname(checkoutFile(home, 'any'));
  return namesIn(folder).flatMap((name) => (name.endsWith('.json') && readCheckout(join(folder, name))) || []);
}

/** The ids of the projects that have personal lessons. */
export function projectsWithLessons(home: string): string[] {
  return namesIn(join(home, 'projects')).filter((id) => PROJECT_ID.test(id) && personalLessons(home, id).length > 0);
}

export function personalLessons(home: string, id: string): string[] {
  const project = { id, ownId: id, mark: id, root: home, location: home };
  return unlessUnreadable(() => lessonFileNames({ home, project }, 'project')) ?? [];
}

/** A path keeps its project when its folder is restored or cloned anew, but not when another repository takes it. */
function idsAtFirstSight(
  home: string,
  here: Project,
  { origin }: Provenance,
  others: readonly Checkout[],
): Pick<Checkout, 'id' | 'ownId'> {
  const earlier = others.find(
    (one) => one.path === pathOf(here) && (!one.origin || !origin || one.origin === origin) && one.id === one.ownId,
  );
  if (earlier) {
    // Otherwise the earlier one may have been moved aside, and may turn up yet.
    const isReplaced = earlier.mark === here.id || (origin !== undefined && earlier.origin === origin);
    if (isReplaced) rmSync(checkoutFile(home, earlier.mark), { force: true });
    return earlier;
  }
  const isTaken = others.some(({ id, ownId }) => id === here.id || ownId === here.id);
  const hash = Buffer.from(contentHash(`${here.mark} ${here.id}`), 'base64url').toString('hex', 0, 6);
  const id = isTaken ? here.id.replace(/\w+$/, hash) : here.id;
  return { id, ownId: id };
}

/** A copy of the same clone, or a checkout that git here has seen to have the same source. Those with lessons first. */
function findRelative(home: string, provenance: Provenance, others: readonly Checkout[]): Checkout | undefined {
  const { clone, isMadeHere, sources } = provenance;
  const relatives = others.filter(
    (other) =>
      (clone !== undefined && other.clone === clone) ||
      (isMadeHere && sources.length > 0 && addressesOf(other).some((address) => sources.includes(address))),
  );
  return relatives.find(({ id }) => holdsChoices(home, id)) ?? relatives[0];
}

/** It may have been pushed for the first time since it was recorded. */
function addressesOf({ location, mark, path, sources }: Checkout): string[] {
  const now = findProject(location);
  return now.mark === mark ? [...sources, ...readProvenance(now).sources, addressOf(path, path)] : sources;
}

/** Whether the user has put anything in a project that joining another would hide. */
function holdsChoices(home: string, id: string): boolean {
  if (personalLessons(home, id).length > 0 || existsSync(join(projectFolder(home, { id }), 'mutes.json'))) return true;
  const { proposals, decisions } = openInbox(home).read();
  return [...proposals, ...decisions].some(({ project }) => project === id);
}

/** Release 0.1.0 kept only a hash of a project's path. So paths are tried, among them its name beside this checkout. */
function recordEarlierProjects(home: string, here: Project, places: () => string[]): void {
  const recorded = new Set([here.id, ...listCheckouts(home).flatMap(({ id, ownId }) => [id, ownId])]);
  const missing = new Set(namesIn(join(home, 'projects')).filter((id) => !recorded.has(id)));
  const { proposals } = openInbox(home).read();
  for (const { project } of proposals) if (project && !recorded.has(project)) missing.add(project);
  if (missing.size === 0) return;
  const beside = [...missing].map((id) => join(dirname(here.location), id.replace(/-\w+$/, '')));
  for (const place of new Set([...places(), ...proposals.map(({ root }) => root), ...beside])) {
    const project = existsSync(place) ? findProject(place) : undefined;
    if (project && missing.delete(project.id) && !existsSync(checkoutFile(home, project.mark))) {
      record(home, project, readProvenance(project));
    }
  }
}

function record(home: string, project: Project, { origin, clone, sources }: Provenance): void {
  const { id, ownId, mark, location } = project;
  openCheckout(checkoutFile(home, mark)).update((stored) => {
    const all = [...new Set([...(stored.sources ?? []), ...sources])];
    const path = pathOf(project);
    Object.assign(stored, { id, ownId, mark, path, location, origin, clone: clone ?? stored.clone, sources: all });
  });
}

function pathOf({ gitFolder, root }: Project): string {
  return gitFolder ? repositoryPath(gitFolder) : root;
}

function readCheckout(file: string): Checkout | undefined {
  const { data } = checkoutSchema.safeParse(unlessUnreadable(() => openCheckout(file).read()));
  return data?.mark === basename(file, '.json') ? data : undefined;
}

function openCheckout(file: string): Document<Stored> {
  return openDocument(format, file);
}

function namesIn(folder: string): string[] {
  return unlessUnreadable(() => readdirSync(folder).sort()) ?? [];
}
