import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { connect } from '../../electron/cli/serve/client.ts';
import { distPath } from '../../electron/platform/paths.ts';
import { enter, read, startServer } from '../app/support/served.ts';
import { temporaryFolder } from '../app/support/temporary.ts';
import { createWarp } from '../storage/support.ts';
import { eventually, joinBy, startHost } from './support.ts';

describe('serve', () => {
  it('shares and joins, and keeps its links and every acknowledged edit when it is killed', async () => {
    const [home, path] = [temporaryFolder(), createWarp(join(temporaryFolder(), 'book.warp'))];
    await using first = await startServer(home, path, '--share', '--share-tls');
    const [viewing, editing] = first.links;
    expect(first.links.map(({ access }) => access)).toEqual(['read', 'write']);

    await using joined = await startServer(temporaryFolder(), editing!.url);
    const [host, replica] = [await connect(first.url), await connect(joined.url)];
    await enter(replica, 'A1', 'before');
    await eventually(() => read(host, 'A1')).toEqual(['before']);
    await first.stop('SIGKILL');
    await enter(replica, 'A2', 'during');

    await using second = await startServer(home, path, '--share', '--share-tls', '--revoke', viewing!.id);
    expect(second.links).toContainEqual(editing);
    expect(second.links).not.toContainEqual(viewing);
    const again = await connect(second.url);
    await eventually(() => read(again, 'A1:A2')).toEqual(['before', 'during']);
  });

  it('leaves a read-only replica that `edit` refuses too', async () => {
    const ann = await joinBy(await (await startHost()).link('read'));
    await ann.workspace.close();
    const { status, stderr } = spawnSync(process.execPath, [distPath('cli.js'), 'edit', ann.path], {
      env: { ...process.env, WARPSHEET_HOME: ann.home },
      input: 'Sheet1!A1=5\n',
      encoding: 'utf8',
    });
    expect([status, stderr]).toEqual([1, expect.stringContaining('joined through a read-only link')]);
  });

  it('refuses sharing flags without --share', async () => {
    await expect(startServer(temporaryFolder(), '--share-port', '1')).rejects.toThrow('need --share itself');
  });
});
