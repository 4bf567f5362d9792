import { randomBytes } from 'node:crypto';
import type { ComputeOptions } from '../api/devices.ts';
import { Refusal } from '../api/refusal.ts';
import { isLink } from '../api/sharing.ts';
import { Application } from '../app/application.ts';
import { loadWebAssets } from '../app/web-assets.ts';
import { inventory } from '../devices/inventory.ts';
import { startLog } from '../platform/log.ts';
import { isLoopback } from '../platform/network.ts';
import { distPath, warpsheetHome } from '../platform/paths.ts';
import { childLauncher } from '../platform/processes.ts';
import { printable, report } from './output.ts';
import { listen } from './serve/server.ts';
import { applyShareFlags, describeLinks, readShareFlags, type ShareFlags } from './serve/sharing.ts';

export interface ServeOptions extends ComputeOptions, ShareFlags {
  /** Or a link. */
  readonly file?: string;
  readonly example?: boolean;
  readonly host: string;
  readonly port: number;
  readonly token?: string;
  readonly json: boolean;
}

/** Puts the app in a browser. Resolves once SIGINT or SIGTERM has shut it down. */
export async function serve(options: ServeOptions): Promise<void> {
  const { file, example, host, port, token, json, backend, device } = options;
  const shareSettings = readShareFlags(options);
  if (token === '') throw new Refusal('The token cannot be empty.');
  startLog(warpsheetHome(), 'main');
  const assets = loadWebAssets(distPath('renderer'), "'self'");
  const application = new Application({
    home: warpsheetHome(),
    launch: childLauncher(distPath('engine.js')),
    launchJob: childLauncher(distPath('job.js')),
    launchPractice: childLauncher(distPath('practice.js')),
    compute: { backend, device },
    inventory,
    onEvent: (event) => event.event === 'notice' && console.error(printable(event.text)),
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
      ? workspace.open(isLink(file) ? { kind: 'link', link: file } : { kind: 'file', path: file })
      : example
        ? workspace.open({ kind: 'example' })
        : workspace.resume();
  if (!(await Promise.race([opening.then(() => true), interrupted.promise]))) return;
  const { title, path } = workspace.workbook.state;
  const { sharing } = workspace;
  await applyShareFlags(sharing, options, shareSettings);

  if (!isLoopback(host)) console.error('Traffic to this address is not encrypted; prefer loopback and an SSH tunnel.');
  report({ json }, { ...server.address, workbook: path, links: sharing.links }, () => [
    `${title} is at ${server.address.url}`,
    ...describeLinks(sharing),
  ]);
  await interrupted.promise;
}
