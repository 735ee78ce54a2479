import type { Plugin } from 'rolldown';
import { defaultConfig } from '../../config/defaults.ts';
import { unicodeEscape } from '../../text/json.ts';

/** Hooks never install anything, so their bundles leave out each agent's registration and its parsers. */
export const withoutRegistrations: Plugin = {
  name: 'without-registrations',
  resolveId: {
    filter: { id: /^\.\/registration\.ts$/ },
    handler: (id, _, { kind }) => (kind === 'dynamic-import' ? { id, external: true } : undefined),
  },
};

export const withLiteralDefaults: Plugin = {
  name: 'with-literal-defaults',
  load: {
    filter: { id: /[\\/]config[\\/]defaults\.ts$/ },
    handler: () => `export const defaultConfig = ${JSON.stringify(defaultConfig)};`,
  },
};

/** One wide character would make Node decode the whole file the slow way, and keep it at twice the size. */
export const asciiOnly: Plugin = {
  name: 'ascii-only',
  generateBundle(_, files) {
    for (const file of Object.values(files)) {
      if (file.type === 'chunk') file.code = file.code.replace(/[\u0080-\uffff]/g, unicodeEscape);
    }
  },
};
