import { describe, expect, it, vi } from 'vitest';
import { connect } from '../../electron/cli/serve/client.ts';
import { isRunning } from '../../electron/platform/processes.ts';
import { CPU } from '../support/backends.ts';
import { startServer } from './support/served.ts';
import { temporaryFolder } from './support/temporary.ts';

const PRACTICE = { algorithm: 'msa', compute: CPU } as const;
const PATIENCE = { timeout: 60_000 };

async function serve(cleanup: AsyncDisposableStack) {
  const server = cleanup.use(await startServer(temporaryFolder()));
  const { request } = await connect(server.url);
  return { server, request, state: async () => (await request('app.state', {})).mining };
}

describe('mining under `serve`', () => {
  it('refuses what it cannot do, and is none the worse', async () => {
    await using cleanup = new AsyncDisposableStack();
    const { request, state } = await serve(cleanup);
    const before = await state();
    await expect(request('mining.configure', { reserve: 20, ceiling: 0 })).rejects.toThrow(/not valid at ceiling/);
    await expect(request('mining.steer', { id: '../x', wish: 'paused' })).rejects.toThrow(/no longer there/);
    await expect(
      request('mining.practise', { ...PRACTICE, compute: { backend: 'cuda', device: 999 } }),
    ).rejects.toThrow(/^The CUDA back end cannot run: /);
    await request('mining.steer', { wish: 'running' });
    expect(await state()).toEqual(before);

    const starting = request('mining.practise', PRACTICE);
    await expect(request('mining.practise', PRACTICE)).rejects.toThrow(/already been started/);
    await Promise.all([starting, request('mining.endPractice', {})]);
    expect(await state()).toEqual(before);
  });

  it('counts idle time from the last input on a page, and its practice does not outlive a kill', async () => {
    await using cleanup = new AsyncDisposableStack();
    const { server, request, state } = await serve(cleanup);
    const miner = async () => (await state()).miners[0]!;
    await request('mining.practise', PRACTICE);
    await request('mining.configure', { onlyWhenIdle: true, idleMinutes: 1 / 60 });
    await vi.waitFor(async () => {
      await request('app.noteInput', {});
      expect((await miner()).yielding?.cause).toBe('user');
    }, PATIENCE);
    await vi.waitFor(async () => expect((await miner()).yielding).toBeNull(), PATIENCE);

    const { pid } = await miner();
    await server.stop('SIGKILL');
    await vi.waitFor(() => expect(isRunning(pid)).toBe(false), PATIENCE);
  });
});
