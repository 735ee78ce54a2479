import { appendFileSync, chmodSync, cpSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { openWorkspace } from '../../config/workspace.ts';
import { applyRequest } from '../../setup/apply.ts';
import { makePlan } from '../../setup/plan.ts';
import { installRequest, uninstallRequest } from '../../setup/request.ts';
import { bin, sandbox } from '../support/sandbox.ts';

/** A sandbox with no agent on PATH, and the installer called in-process. */
export function user({ env = {}, platform = process.platform } = {}) {
  const box = sandbox();
  box.env.PATH = '';
  const host = { ...box.host, platform, env: Object.assign(box.env, typeof env === 'function' ? env(box) : env) };
  const workspace = () => openWorkspace(host, box.project);
  const defaults = { agents: ['claude', 'codex'], scope: 'user', withHooks: true, force: false, source: dirname(bin) };
  const carryOut = (toRequest) => async (wishes) => {
    const request = await toRequest(await workspace(), { ...defaults, ...wishes });
    const plan = makePlan(request);
    if (!plan.isEmpty) applyRequest(request);
    return plan;
  };
  const at = (path) => join(box.userHome, path);
  let builds = 0;
  const program = (path, script) => {
    const file = box.write(at(path), `#!/bin/sh\n${script}\n`);
    chmodSync(file, 0o755);
    return file;
  };
  return {
    ...box,
    host,
    workspace,
    at,
    install: carryOut(installRequest),
    uninstall: carryOut(uninstallRequest),
    save: (path, content) => box.write(at(path), content),
    text: (path) => box.read(at(path)),
    settings: (path) => JSON.parse(box.read(at(path))),
    program,
    /** Puts a stand-in for an agent's CLI on PATH, which only prints its version. */
    agentVersion(name, line) {
      box.env.PATH = at('agents');
      return program(`agents/${name}`, `echo '${line}'`);
    },
    /** A copy of the build that counts as another version. */
    newerBuild() {
      const source = join(box.root, `build-${++builds}`);
      cpSync(dirname(bin), source, { recursive: true });
      appendFileSync(join(source, 'unloop.cjs'), `// build ${builds}\n`);
      return source;
    },
    /** Every path, mode and byte outside unloop's home. */
    snapshot: () =>
      Object.fromEntries(
        [box.userHome, box.project]
          .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
          .filter((path) => !path.startsWith(box.home))
          .map((path) => {
            const stats = lstatSync(path);
            return [relative(box.root, path), [stats.mode, stats.isFile() && readFileSync(path, 'latin1')]];
          }),
      ),
  };
}
