import type { Host } from '../config/host.ts';

/** How unloop is added to one agent. */
export interface Registration {
  /** The agent's folder of user settings. */
  configFolder(host: Host): string;
}
