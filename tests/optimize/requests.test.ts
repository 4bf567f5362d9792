import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { connect } from '../../electron/cli/serve/client.ts';
import { enter, read, startServer } from '../app/support/served.ts';
import { temporaryFolder } from '../app/support/temporary.ts';
import { CPU } from '../support/backends.ts';
import { modelOf } from './support/stated.ts';

it('optimises a snapshot of the open workbook, which is left as it is', async () => {
  const home = temporaryFolder();
  await using server = await startServer(home);
  const client = await connect(server.url);
  await client.request('app.open', { origin: { kind: 'blank' } });
  await enter(client, 'B1', '3');
  await enter(client, 'C1', '=(A1-B1)^2+A1*A2');
  const model = modelOf({ min: 'C1', integer: 'A1:A2', subjectTo: ['1<=A1:A2<=9'] });
  const request = { model, settings: { engine: 'auto' }, compute: CPU } as const;

  const preview = await client.request('optimize.preview', request);
  expect(preview).toMatchObject({ facts: { variables: 2 }, plan: { facts: { engine: 'enumeration' } } });
  const { id } = await client.request('optimize.start', request);
  await enter(client, 'B1', '8');
  await vi.waitUntil(async () => (await client.request('jobs.detail', { id })).state === 'finished', 60_000);
  expect(await client.request('optimize.answer', { id })).toMatchObject({ status: 'optimal', objective: 3 });
  expect(await client.request('jobs.inspect', { id })).toMatchObject({ objective: 3, count: 2 });
  expect(await read(client, 'C1')).toEqual(['64']);

  const { path } = await client.request('optimize.export', {
    model,
    path: join(home, 'm'),
    format: 'lp',
    replace: false,
  });
  expect(readFileSync(path, 'utf8')).toMatch(/^minimi[sz]e/im);
  expect(readdirSync(join(home, 'uploads'))).toEqual([]);
});
