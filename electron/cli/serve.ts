import { randomBytes } from 'node:crypto';
import type { ComputeOptions } from '../api/devices.ts';
import { Refusal } from '../api/refusal.ts';
import { Application } from '../app/application.ts';
import { loadWebAssets } from '../app/web-assets.ts';
import { inventory } from '../devices/inventory.ts';
import { distPath, warpsheetHome } from '../platform/paths.ts';
import { childLauncher } from '../platform/processes.ts';
import { isLoopback } from './serve/guard.ts';
import { listen } from './serve/server.ts';

export interface ServeOptions extends ComputeOptions {
  readonly file?: string;
  readonly example?: boolean;
  readonly host: string;
  readonly port: number;
  readonly token?: string;
  readonly json: boolean;
}

/** Puts the app in a browser. Resolves once SIGINT or SIGTERM has shut it down. */
export async function serve({ file, example, host, port, token, json, backend, device }: ServeOptions): Promise<void> {
  if (token === '') throw new Refusal('The token cannot be empty.');
  const assets = loadWebAssets(distPath('renderer'), "'self'");
  const application = new Application({
    home: warpsheetHome(),
    launch: childLauncher(distPath('engine.js')),
    launchJob: childLauncher(distPath('job.js')),
    launchPractice: childLauncher(distPath('practice.js')),
    compute: { backend, device },
    inventory,
    onEvent: (event) => event.event === 'notice' && console.error(event.text),
  });
  const { workspace } = application;

  await using cleanup = new AsyncDisposableStack();
  cleanup.defer(() => application.close());
  const interrupted = Promise.withResolvers<false>();
  for (const signal of ['SIGINT', 'SIGTERM']) {
    const stop = () => interrupted.resolve(false);
    process.once(signal, stop);
    cleanup.defer(() => void process.off(signal, stop));
  }

  const server = await listen(application, assets, {
    host,
    port,
    token: token ?? randomBytes(24).toString('base64url'),
  });
  cleanup.defer(() => server.close());

  const opening =
    file !== undefined
      ? workspace.open({ kind: 'file', path: file })
      : example
        ? workspace.open({ kind: 'example' })
        : workspace.resume();
  if (!(await Promise.race([opening.then(() => true), interrupted.promise]))) return;
  const { title, path } = workspace.workbook.state;

  if (!isLoopback(host)) console.error('Traffic to this address is not encrypted; prefer loopback and an SSH tunnel.');
  console.log(json ? JSON.stringify({ ...server.address, workbook: path }) : `${title} is at ${server.address.url}`);
  await interrupted.promise;
}
