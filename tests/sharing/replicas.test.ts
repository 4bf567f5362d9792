import { readFileSync, renameSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Refusal } from '../../electron/api/refusal.ts';
import { Relay } from '../../electron/cli/sync/relay.ts';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';
import { WarpFile } from '../../electron/workbook/storage/warp-file.ts';
import { temporaryFolder } from '../app/support/temporary.ts';
import { contentsAt } from '../storage/support.ts';
import { User, eventually, joinBy, openBook, startHost } from './support.ts';

const insertRows = (user: User, index: number, count: number) =>
  user.run({ type: 'insertLines', sheet: user.at('A1').sheet, axis: 'rows', index, count });

describe('replicas', () => {
  it('pass edits through the host, and work out formulas for themselves', async () => {
    const host = await startHost();
    await host.enter('A1', '2');
    const link = await host.link('write');
    const [ann, bob] = [await joinBy(link), await joinBy(link)];
    await ann.enter('A2', '=A1*10');
    await eventually(() => bob.read('A1:A2')).toEqual(['2', '20']);
    await bob.enter('A1', '3');
    for (const user of [host, ann]) await eventually(() => user.read('A1:A2')).toEqual(['3', '30']);
    expect(ann.workspace.state).toMatchObject({ title: 'Budget', draft: true });
    await eventually(() => host.events.at(-1)).toMatchObject({ event: 'changed', workbook: { canUndo: true } });
  });

  it('fetch a large workbook in parts, and after a cut exchange only what is missing', async () => {
    const host = await startHost();
    const random = new Random(1);
    const numbers = Array.from({ length: 300_000 }, () => random.between(0, 2 ** 31) / 7);
    await host.run({ type: 'pasteText', sheet: host.at('A1').sheet, row: 0, column: 2, text: numbers.join('\n') });
    await host.enter('D1', '=COUNT(C:C)');
    using relay = await Relay.to(await host.link('write'));
    const ann = await joinBy(relay.link);
    expect(await ann.read('D1')).toEqual(['300000']);
    expect(relay.bytes).toBeGreaterThan(2 ** 20);

    relay.cut();
    await eventually(() => ann.sharing.state).toMatchObject({ status: 'offline' });
    await Promise.all([ann.enter('A1', 'offline'), host.enter('A2', 'meanwhile')]);
    const before = relay.bytes;
    relay.mend();
    for (const user of [host, ann]) await eventually(() => user.read('A1:A2')).toEqual(['offline', 'meanwhile']);
    expect(relay.bytes - before).toBeLessThan(3000);
  });

  it('find each other again after both have restarted, with no secret in either file', async () => {
    let host = await startHost();
    const [link, revoked] = [await host.link('write'), await host.link('write')];
    await host.sharing.revoke(host.sharing.links[1]!.id);
    let ann = await joinBy(link);
    const token = new URL(link).searchParams.get('token')!;
    host = await host.restart(async () => {
      await ann.enter('A1', 'while the host was away');
      ann = await ann.restart(() => {
        for (const { path } of [host, ann]) expect(readFileSync(path).includes(token)).toBe(false);
      });
    });
    await eventually(() => host.read('A1')).toEqual(['while the host was away']);
    expect(host.sharing.links.map(({ url }) => url)).toEqual([link]);
    await expect(joinBy(revoked)).rejects.toThrow('the link has been revoked');
  });

  it('lose and repeat nothing while their engines are restarted', async () => {
    const host = await startHost();
    const ann = await joinBy(await host.link('write'));
    await host.enter('A1', 'pushed down');
    await eventually(() => ann.read('A1')).toEqual(['pushed down']);
    for (const [author, victim] of [
      [ann, host],
      [ann, ann],
      [host, host],
      [host, ann],
    ] as const) {
      await insertRows(author, 0, 1);
      const lives = victim.engines.length;
      victim.engines.at(-1)!.kill();
      await eventually(() => victim.engines.length).toBe(lives + 1);
    }
    for (const user of [host, ann]) await eventually(() => user.read('A5')).toEqual(['pushed down']);
  });

  it('pass on nothing that the host could not save, and try again', async () => {
    const host = await startHost();
    const link = await host.link('write');
    const [ann, bob] = [await joinBy(link), await joinBy(link)];
    const saving = vi.spyOn(WarpFile.prototype, 'appendBatch').mockImplementation(() => {
      throw new Refusal('Cannot save Budget.warp: the disk is full.');
    });
    onTestFinished(() => saving.mockRestore());
    await ann.enter('A1', 'kept');
    await eventually(() => ann.sharing.state).toMatchObject({ problem: expect.stringContaining('cannot exchange') });
    expect(new Set(saving.mock.contexts.map((file) => (file as WarpFile).path))).toEqual(new Set([host.path]));
    expect(await host.read('A1')).toEqual([]);
    expect(host.notices).toEqual(['Cannot save Budget.warp: the disk is full.']);
    saving.mockRestore();
    await eventually(() => bob.read('A1')).toEqual(['kept']);
  });

  it('show who is where, and keep selections on their cells', async () => {
    const host = await startHost();
    const [ann, bob] = [await joinBy(await host.link('write')), await joinBy(await host.link('read'))];
    ann.sharing.owner.rename('Ann');
    bob.sharing.owner.rename('Bob\u202e');
    ann.sharing.owner.select(ann.at('B3:C4'));
    const seen = (user: User) => user.sharing.owner.people.map(({ name, selection }) => [name, selection?.area]);
    await eventually(() => seen(host)).toEqual([
      ['Ann', areaNamed('B3:C4')],
      ['Bob', undefined],
    ]);
    expect(new Set(host.sharing.owner.people.map(({ colour }) => colour)).size).toBe(2);

    await insertRows(host, 0, 2);
    await eventually(() => seen(bob)).toEqual([['Ann', areaNamed('B5:C6')]]);
    await eventually(() => ann.events).toContainEqual({ event: 'moved', from: ann.at('B3:C4'), to: ann.at('B5:C6') });
    await ann.workspace.close();
    await eventually(() => seen(bob)).toEqual([]);
  });
});

describe('links', () => {
  it('do not exist until sharing is asked for, and rest while it is stopped', async () => {
    const book = await openBook();
    expect(book.sharing.state.role).toBe('private');
    await expect(book.link('read')).rejects.toThrow('not being shared');

    let host = await startHost();
    const link = await host.link('read');
    await expect(host.workspace.open({ kind: 'link', link })).rejects.toThrow('the workbook that is open here');
    await host.sharing.stop();
    host = await host.restart();
    await expect(joinBy(link)).rejects.toThrow('nothing is being shared there now');
    await host.sharing.start({ address: '127.0.0.1', port: 0 }, { lasting: true });
    await joinBy(link);
  });

  it('that are read-only give a replica that follows, and refuses edits until it leaves', async () => {
    const host = await startHost();
    const ann = await (await joinBy(await host.link('read'))).restart();
    await expect(ann.enter('A1', 'mine')).rejects.toThrow('joined through a read-only link');
    ann.engines[0]!.kill();
    await host.enter('A1', 'theirs');
    await eventually(() => ann.read('A1')).toEqual(['theirs']);
    await expect(ann.enter('A1', 'mine')).rejects.toThrow('joined through a read-only link');
    await ann.sharing.belong(undefined);
    await ann.enter('A1', 'mine');
  });

  it('drop those who hold them when revoked, and a new one takes up the same replica', async () => {
    const host = await startHost();
    const ann = await joinBy(await host.link('write'));
    const { path } = ann;
    await host.sharing.revoke(host.sharing.links[0]!.id);
    await eventually(() => ann.sharing.state).toMatchObject({ status: 'revoked' });
    await ann.enter('A1', 'late');
    await ann.workspace.open({ kind: 'blank' });
    expect(await host.read('A1')).toEqual([]);

    await joinBy(await host.link('write'), ann);
    expect(ann.path).toBe(path);
    expect(await host.read('A1')).toEqual(['late']);
  });

  it('follow Save As and a renamed file, but not a copy', async () => {
    const host = await startHost();
    let ann = await joinBy(await host.link('write'));
    const [mine, copy, renamed] = ['mine', 'copy', 'renamed'].map((name) => join(temporaryFolder(), `${name}.warp`));
    await ann.workspace.save({ path: mine!, as: 'workbook', replace: false });
    await ann.workspace.save({ path: copy!, as: 'copy', replace: false });
    await ann.workspace.open({ kind: 'file', path: copy! });
    expect(ann.sharing.state.role).toBe('private');

    ann = await ann.restart(() => renameSync(mine!, renamed!));
    await ann.workspace.open({ kind: 'file', path: renamed! });
    await host.enter('A1', 'still here');
    await eventually(() => ann.read('A1')).toEqual(['still here']);
    await ann.workspace.close();
    expect(contentsAt(renamed!).sheets[0]!.cells).toEqual({ A1: 'still here' });
  });

  it('keep a replica among the drafts, whatever its host calls it', async () => {
    const host = await startHost();
    Object.assign(host.workspace.workbook.state, { title: '../../escaped' });
    const { path } = await joinBy(await host.link('read'));
    expect(basename(dirname(path))).toBe('drafts');
  });

  it.each([
    ['Budget.warp', 'not a link'],
    ['http://127.0.0.1:1/?token=abc', 'not a link'],
    ['http://127.0.0.1:1/join', 'not a link'],
    ['http://host.invalid/join?token=abc', 'must begin with https'],
  ])('such as %s are refused before any connection', async (link, cause) => {
    await expect(new User().workspace.open({ kind: 'link', link })).rejects.toThrow(cause);
  });
});
