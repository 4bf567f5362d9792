import { existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { AppEvent } from '../../electron/api/contract.ts';
import { connect } from '../../electron/cli/serve/client.ts';
import { eventually } from '../e2e/support/eventually.ts';
import { enter, read, startServer } from './support/served.ts';
import { temporaryFolder } from './support/temporary.ts';

const BLANK = { origin: { kind: 'blank' } } as const;
const file = (path: string) => ({ origin: { kind: 'file', path } }) as const;

/** A server on a draft of a small CSV file, and a client of it. */
async function start() {
  const [home, folder] = [temporaryFolder(), temporaryFolder()];
  writeFileSync(join(folder, 'prices.csv'), '2,3\n');
  const server = await startServer(home, join(folder, 'prices.csv'));
  const events: AppEvent[] = [];
  const client = await connect(server.url, (event) => events.push(event));
  const { workbook } = await client.request('app.state', {});
  return { ...server, home, folder, client, events, draft: workbook!.path };
}

describe('opening and saving', () => {
  it('leaves no draft of a large CSV whose reading is cancelled', async () => {
    await using served = await start();
    const { client, draft, folder, events } = served;
    writeFileSync(join(folder, 'large.csv'), '1.5,some text,2024-01-01\n'.repeat(2_000_000));
    const opening = client.request('app.open', file(join(folder, 'large.csv')));
    await eventually(() => JSON.stringify(events)).toContain('Reading large.csv');
    await client.request('workbook.cancel', {});
    expect(await opening).toBeNull();
    expect(await read(client, 'A1:B1')).toEqual(['2', '3']);
    expect(readdirSync(dirname(draft), { recursive: true }).join()).not.toContain('large');
  });

  it('keeps an edited draft reachable, and drops one that was only looked at', async () => {
    await using served = await start();
    const { client, draft } = served;
    await enter(client, 'C1', '=A1*B1');
    const untouched = (await client.request('app.open', BLANK))!;
    expect((await client.request('app.recent', {})).map(({ path }) => path)).toEqual([untouched.path, draft]);

    await client.request('app.open', file(draft));
    expect(await read(client, 'A1:C1')).toEqual(['2', '3', '6']);
    expect(await client.request('app.recent', {})).toMatchObject([{ path: draft, draft: true }]);
    expect(existsSync(untouched.path)).toBe(false);
  });

  it("leaves another server's draft alone until that server has stopped", async () => {
    await using served = await start();
    await using other = await startServer(served.home, join(served.folder, 'prices.csv'));
    const client = await connect(other.url);
    await expect(client.request('app.discardDraft', { path: served.draft })).rejects.toThrow('another Warpsheet');
    expect(existsSync(served.draft)).toBe(true);

    await served.stop('SIGTERM');
    await client.request('app.open', BLANK);
    expect(existsSync(served.draft)).toBe(false);
  });

  it('discards listed drafts and nothing else', async () => {
    await using served = await start();
    const { client, draft, folder } = served;
    await enter(client, 'A1', '5');
    await expect(client.request('app.discardDraft', { path: draft })).rejects.toThrow('is open');
    await client.request('app.open', BLANK);
    await client.request('app.discardDraft', { path: draft });
    await client.request('app.discardDraft', { path: join(folder, 'prices.csv') });
    expect(existsSync(draft)).toBe(false);
    expect(readdirSync(folder)).toEqual(['prices.csv']);
  });

  it('goes on in the new file after Save As, and leaves one file when it stops', async () => {
    await using served = await start();
    const { client, draft, folder, home } = served;
    const { path } = await client.request('app.save', { path: join(folder, 'model'), as: 'workbook', replace: false });
    await enter(client, 'A1', '7');
    expect(await client.request('app.open', file(path))).toMatchObject({ path, draft: false, canUndo: true });
    expect(existsSync(draft)).toBe(false);

    expect(await served.stop('SIGTERM')).toBe(0);
    expect(readdirSync(folder)).toEqual(['model.warp', 'prices.csv']);
    await using again = await startServer(home);
    expect(await read(await connect(again.url), 'A1')).toEqual(['7']);
  });

  it('replaces a file only when told to', async () => {
    await using served = await start();
    const { client, folder } = served;
    const path = join(folder, 'prices.csv');
    await enter(client, 'A1', '9');
    expect(await client.request('app.save', { path, as: 'copy', replace: false })).toEqual({ outcome: 'exists', path });
    expect(readFileSync(path, 'utf8')).toBe('2,3\n');
    await client.request('app.save', { path, as: 'copy', replace: true });
    expect(readFileSync(path, 'utf8')).toContain('9,3');
  });

  it('keeps the open workbook when another is damaged or its opening is cancelled', async () => {
    await using served = await start();
    const { client, folder, events } = served;
    writeFileSync(join(folder, 'broken.xlsx'), 'not a workbook');
    await expect(client.request('app.open', file(join(folder, 'broken.xlsx')))).rejects.toThrow('broken.xlsx');

    const opening = client.request('app.open', { origin: { kind: 'example' } });
    await client.request('workbook.cancel', {});
    expect(await opening).toBeNull();
    expect(await read(client, 'A1:B1')).toEqual(['2', '3']);
    expect(events.filter(({ event }) => event === 'opened')).toEqual([]);
    expect(events.at(-1)).toEqual({ event: 'progress', progress: null });
  });

  it('has every confirmed edit after the server is killed', async () => {
    await using served = await start();
    await enter(served.client, 'C1', '=A1+B1');
    await served.stop('SIGKILL');
    await using again = await startServer(served.home);
    expect(await read(await connect(again.url), 'C1')).toEqual(['5']);
  });

  it("tells a client of the others' edits, and not of its own", async () => {
    await using served = await start();
    const changes = () => served.events.filter(({ event }) => event === 'changed');
    await enter(served.client, 'A1', '1');
    await enter(await connect(served.url), 'A1', '2');
    const workbook = await served.client.request('workbook.state', {});
    expect(changes()).toEqual([{ event: 'changed', workbook }]);
  });

  it('does not start on a file that it cannot open', async () => {
    await expect(startServer(temporaryFolder(), 'absent.xlsx')).rejects.toThrow('absent.xlsx');
  });
});
