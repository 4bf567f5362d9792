import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { parseAreaName } from '../../../electron/api/grid.ts';
import type { Link } from '../../../electron/api/sharing.ts';
import type { ServeClient } from '../../../electron/cli/serve/client.ts';
import { distPath } from '../../../electron/platform/paths.ts';

export interface Served extends AsyncDisposable {
  readonly url: string;
  readonly links: readonly Link[];
  /** Resolves with the exit code. */
  stop(signal: NodeJS.Signals): Promise<number | null>;
}

/** Runs the built `warpsheet serve`. Rejects with what it wrote to stderr if it does not come up. */
export async function startServer(home: string, ...args: string[]): Promise<Served> {
  const server = spawn(process.execPath, [distPath('cli.js'), 'serve', '--json', '--port', '0', ...args], {
    env: { ...process.env, WARPSHEET_HOME: home },
  });
  const stderr = text(server.stderr);
  // The engine shares the server's stderr, so the streams close only when it has ended too.
  const closed = once(server, 'close') as Promise<[number | null]>;
  const stop = async (signal: NodeJS.Signals) => {
    server.kill(signal);
    return (await closed)[0];
  };
  for await (const line of createInterface(server.stdout)) {
    server.stdout.resume();
    const { url, links } = JSON.parse(line) as Served;
    return { url, links, stop, [Symbol.asyncDispose]: async () => void (await stop('SIGTERM')) };
  }
  throw new Error(await stderr);
}

async function onFirstSheet(client: ServeClient, address: string) {
  const { sheets } = await client.request('workbook.state', {});
  return { sheet: sheets[0]!.id, area: parseAreaName(address)! };
}

export async function enter(client: ServeClient, address: string, text: string): Promise<void> {
  await client.request('workbook.edit', { command: { type: 'enter', ...(await onFirstSheet(client, address)), text } });
}

export async function read(client: ServeClient, address: string): Promise<string[]> {
  const { cells } = await client.request('sheet.view', await onFirstSheet(client, address));
  return cells.map((cell) => cell.text);
}
