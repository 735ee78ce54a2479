import type { Host, Project } from '../config/index.ts';
import type { JsonObject } from '../text/index.ts';

export const SCOPES = ['user', 'project'] as const;
export const TRANSPORTS = ['service', 'command'] as const;
export type Scope = (typeof SCOPES)[number];
export type Transport = (typeof TRANSPORTS)[number];

/** Whose settings are meant: the user's, or this project's. */
export interface InstallSite {
  host: Host;
  scope: Scope;
  project: Project;
  /** Environment variables that the user's config needs passed on to the service. */
  variables?: readonly string[];
}

/** How an agent starts unloop. */
export interface Launch {
  node: string;
  /** The program's file. Its folder's name changes with every upgrade. */
  entry: string;
  transport: Transport;
}

/** Entries in the lists under `hooks`, in a JSON file that others write too. */
export interface HookLists {
  kind: 'hooks';
  file: string;
  /** One entry an event: a handler, or a group with one handler in its own `hooks`. */
  hooks: Record<string, JsonObject>;
  /** Top-level keys that the file must have, such as a format version. */
  required?: JsonObject;
}

/** The service's entry in a JSON or TOML file that others write too. With no `value`, it is taken out. */
export interface ServerEntry {
  kind: 'server';
  file: string;
  path: string[];
  value: JsonObject | undefined;
}

/** One line of a list that others write too. */
export interface ListLine {
  kind: 'line';
  file: string;
  line: string;
}

/** A file that is wholly unloop's. One that the user wrote or edited is kept. */
export interface OwnFile {
  kind: 'file';
  file: string;
  content: string;
  /** Not even `--force` replaces a user's own executable. */
  isExecutable?: boolean;
}

export type Placement = HookLists | ServerEntry | ListLine | OwnFile;

/** In a comment of an `OwnFile`, this lets it be recognised after unloop's home is lost. */
export const OWN_MARK = 'Written by unloop install.';

/** One result of `doctor`. Only a problem makes it fail. */
export interface Diagnosis {
  check: string;
  level: 'ok' | 'warning' | 'problem';
  message: string;
  remedy?: string;
}

/** Lets the self-test call a hook the way its agent would. */
export interface Probe {
  /** The program and its arguments. */
  command: string[];
  /** The payload of a call that failed. */
  failure(call: { id: string; command: string; output: string; cwd: string }): JsonObject;
}

/** The first release of an agent in which each way of registering works. */
export type OldestVersions = Record<Transport | 'plugin', string>;

/** How unloop is added to one agent. It only describes: the installer reads, edits, backs up and removes. */
export interface Registration {
  /** The agent's folder of user settings. The agent counts as found when this exists or `program` is on PATH. */
  configFolder(host: Host): string;
  program: string;
  /** Where else the CLI may be, for users who start it through an alias. */
  programsOffPath?(host: Host): string[];
  /** The variable that moves `configFolder`, for a CLI that writes there even to print its version. */
  folderVariable?: string;
  /** Without it the agent is not asked for its version, since no release is known that the hooks would harm. */
  oldestVersions?(site: InstallSite): OldestVersions;
  /** The setting that keeps the agent from starting the service here. */
  serviceObstacle?(site: InstallSite): string | undefined;
  skillsFolder(site: InstallSite): string;
  /** Where Markdown slash commands go. */
  commandsFolder?(site: InstallSite): string;
  placements(site: InstallSite, launch: Launch): Placement[];
  /** Entries that unloop 0.1.0 put where the agent does not read them. An install or uninstall takes them out. */
  misplaced?(site: InstallSite, launch: Launch): Placement[];
  probe(site: InstallSite, launch: Launch): Probe;
  /** What the user must still do once the hooks are written. */
  nextSteps?(site: InstallSite): string[];
  /** Whether unloop is also enabled as one of this agent's plugins. */
  hasPlugin?(site: InstallSite): boolean;
  /** What only this agent can get wrong. `programFile` is the agent's CLI, when that is on PATH. */
  check?(site: InstallSite, programFile: string | undefined): Promise<Diagnosis[]>;
}
