import { once } from 'node:events';
import { dirname } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { METHODS, type AppEvent } from '../../electron/api/contract.ts';
import type { Command } from '../../electron/api/workbook.ts';
import { connect } from '../../electron/cli/serve/client.ts';
import { Tables } from '../../electron/workbook/storage/tables.ts';
import { enter, read } from '../app/support/served.ts';
import { closing, eventually, joinBy, startHost } from './support.ts';

async function visit(link: string, id = 'one') {
  const events: AppEvent[] = [];
  const client = await connect(`${link}&guest=${id}`, (event) => events.push(event));
  onTestFinished(() => client.close());
  const run = (command: Command) => client.request('workbook.edit', { command });
  return { ...client, events, run, greeting: await client.request('app.state', {}) };
}

async function openSocket(link: string) {
  const socket = new WebSocket(link);
  onTestFinished(() => socket.terminate());
  await once(socket, 'open');
  return socket;
}

describe('a guest', () => {
  it('gets the page only with a link that holds', async () => {
    const host = await startHost();
    const link = await host.link('read');
    const status = async (url: string) => (await fetch(url)).status;
    expect([await status(link), await status(`${link}x`), await status(link.replace('/join', '/'))]).toEqual([
      200, 401, 404,
    ]);
    const closed = closing(await openSocket(link));
    await host.sharing.revoke(host.sharing.links[0]!.id);
    expect(await closed).toBe('4001 the link has been revoked');
    expect(await status(link)).toBe(401);
  });

  it('undoes only its own edits, across a reload too', async () => {
    const host = await startHost();
    const link = await host.link('write');
    const [ann, bob, replica] = [await visit(link, 'ann'), await visit(link, 'bob'), await joinBy(link)];
    await enter(ann, 'A1:A3', 'ann');
    expect(await bob.request('workbook.state', {})).toMatchObject({ canUndo: false });
    await enter(bob, 'A2', 'bob');
    await host.enter('A3', 'host');
    ann.close();
    await (await visit(link, 'ann')).run({ type: 'undo' });
    expect(await read(bob, 'A1:A3')).toEqual(['bob', 'host']);
    await eventually(() => replica.read('A1:A3')).toEqual(['bob', 'host']);
    await eventually(() => bob.events).toContainEqual({
      event: 'changed',
      workbook: expect.objectContaining({ revision: 4, canUndo: true, canRedo: false }),
    });
  });

  it('can ask nothing that is not about the sheet', async () => {
    const host = await startHost();
    const guest = await visit(await host.link('write'));
    const others = METHODS.filter(
      (method) => !/^(sheet|presence)\.|^app\.state$|^workbook\.(state|edit|cancel|names|calculation)$/.test(method),
    );
    expect(others).toEqual(expect.arrayContaining(['app.open', 'jobs.list', 'sharing.addLink', 'workbook.trace']));
    for (const method of [...others, 'sync.take', 'saveCopy', 'constructor'])
      await expect(guest.request(method as 'app.recent', {}), method).rejects.toThrow('Only the host');
  });

  it('cannot edit through a read-only link', async () => {
    const host = await startHost();
    const guest = await visit(await host.link('read'));
    await expect(enter(guest, 'A1', 'x')).rejects.toThrow('view this workbook, but not edit it');
    expect(await host.read('A1')).toEqual([]);
  });

  it('hears nothing of the host’s computer, nor of its next workbook', async () => {
    const host = await startHost();
    const link = await host.link('write');
    const guest = await visit(link);
    const writes = vi.spyOn(Tables.prototype, 'atomically').mockImplementationOnce(() => {
      throw Object.assign(new Error('full'), { errcode: 13 });
    });
    onTestFinished(() => writes.mockRestore());
    await expect(enter(guest, 'A1', 'x')).rejects.toThrow(/^The host cannot save or compute this now\.$/);
    const result = await guest.run({ type: 'enter', ...host.at('A1'), text: '=1+1' });
    host.engines[0]!.kill();
    await eventually(() => guest.events.map(({ event }) => event)).toContain('opened');

    const [folder, token] = [dirname(host.path), new URL(link).searchParams.get('token')!];
    await host.workspace.open({ kind: 'example' });
    await expect(guest.request('workbook.state', {})).rejects.toThrow('closed');
    await expect(fetch(link)).rejects.toThrow();
    const heard = JSON.stringify([guest.greeting, result, guest.events]);
    for (const secret of [folder, host.home, token, '.warp', 'GPU', 'miners', 'restarted', host.workspace.state!.id])
      expect(heard).not.toContain(secret);
  });

  it('is slowed down if it waits for its answers, and dropped if it does not', async () => {
    const host = await startHost();
    const link = await host.link('read');
    const guest = await visit(link);
    const name = 'x'.repeat(10 * 2 ** 20);
    for (let i = 0; i < 9; i++) await expect(guest.request('presence.name', { name })).rejects.toThrow('not valid');

    const socket = await openSocket(link);
    for (let id = 0; id < 5000; id++) socket.send(JSON.stringify({ id, method: 'workbook.state' }));
    expect(await closing(socket)).toBe('1008 it sent too much too quickly');
  });
});
