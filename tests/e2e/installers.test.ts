import { existsSync, globSync, mkdtempSync, readFileSync, readlinkSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { DIST } from '../../build/layout.ts';
import { makeDeb, makePortable } from '../../build/packaging/installers.ts';
import { isOnPath } from '../../build/shell.ts';
import { temporaryFolder } from '../app/support/temporary.ts';
import { expectCommandsToWork, MAY_INSTALL, output } from '../installers/support.ts';
import { asGset, everyCut, tangle } from '../support/max-cut.ts';
import { eventually } from './support/eventually.ts';
import { openInstalled } from './support/installed-window.ts';
import type { SheetPage } from './support/sheet-page.ts';
import { SolversPage } from './support/solvers-page.ts';

const IS_ROOT = process.getuid?.() === 0;
const SLOW = 600_000;
const { DISPLAY, XAUTHORITY } = process.env;

const builtFiles = () => globSync('**', { cwd: DIST }).filter((file) => !file.endsWith('.map'));

/** In the workbook that `expectCommandsToWork` saved, C1 is A1*B1. */
async function expectToRecalculate(window: SheetPage): Promise<void> {
  expect(await window.read('A1:C1')).toEqual([['3', '4', '12']]);
  await window.goTo('A1');
  await window.type('7\n');
  await eventually(() => window.text('C1')).toBe('28');
}

describe.skipIf(!isOnPath('dpkg-deb'))('the .deb', () => {
  let folder: string, deb: string;
  const unpacked = (...path: string[]) => join(folder, 'tree', 'usr', ...path);

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'warpsheet-deb-'));
    vi.stubEnv('DPKG_DEB_COMPRESSOR_TYPE', 'none');
    [deb] = (await makeDeb(folder)) as [string];
    output('dpkg-deb', ['--extract', deb, join(folder, 'tree')]);
  }, SLOW);
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  it('holds all that was built, with the licences, and a sandbox helper that belongs to root', () => {
    const app = unpacked('lib/warpsheet');
    expect(globSync('**', { cwd: join(app, 'resources/app/dist') }).sort()).toEqual(builtFiles().sort());
    expect(output('dpkg-deb', ['--contents', deb])).toMatch(/^-rwsr-xr-x root\/root .*\/chrome-sandbox$/m);

    const copyright = readFileSync(unpacked('share/doc/warpsheet/copyright'), 'utf8');
    const texts = copyright.match(/\S*LICENSE\S+/g)!.map((file) => readFileSync(join(app, file), 'utf8'));
    const all = [copyright, ...texts].join();
    for (const owner of ['Warpsheet authors', 'Electron contributors', 'Node.js', 'Svelte', 'Colin McDonnell', 'Inter'])
      expect(all.includes(owner), owner).toBe(true);
  });

  it('holds the manual, with every page that its first links to', () => {
    const manual = unpacked('share/doc/warpsheet/manual');
    const pages = readFileSync(join(manual, 'README.md'), 'utf8').match(/(?<=\]\()[^)#:]+(?=[)#])/g)!;
    expect(pages).toContain('docs/spreadsheet.md');
    expect(pages.filter((page) => !existsSync(join(manual, page)))).toEqual([]);
  });

  it('asks for a C and a C++ library as new as the addon needs', () => {
    const depends = output('dpkg-deb', ['--field', deb, 'Depends']);
    const imports = output('objdump', ['--dynamic-syms', join(DIST, 'warpsheet.node')]);
    const newest = (pattern: RegExp, text: string) => Math.max(...Array.from(text.matchAll(pattern), ([, n]) => +n!));
    expect(newest(/libc6 \(>= 2\.(\d+)/g, depends)).toBeGreaterThanOrEqual(newest(/GLIBC_2\.(\d+)/g, imports));
    // GCC 11 brought GLIBCXX_3.4.29, and each release since has brought at least one more.
    const gcc = newest(/libstdc\+\+6 \(>= (\d+)/g, depends);
    expect(gcc).toBeGreaterThanOrEqual(Math.min(13, newest(/GLIBCXX_3\.4\.(\d+)/g, imports) - 18));
    expect(depends).toMatch(/libgtk-3-0.*libnss3/);
    expect(depends).not.toMatch(/cuda|nvidia|nodejs/);
  });

  it('offers its window for workbooks, with an icon and no switches', () => {
    const entry = readFileSync(unpacked('share/applications/warpsheet.desktop'), 'utf8');
    expect(entry).toMatch(/^Exec=warpsheet-desktop %f$/m);
    expect(entry).toMatch(/^MimeType=application\/x-warpsheet;.*spreadsheetml\.sheet;text\/csv;/m);
    expect(entry).toMatch(/^Icon=warpsheet$/m);
    expect(existsSync(unpacked('share/icons/hicolor/256x256/apps/warpsheet.png'))).toBe(true);
  });

  it.skipIf(!IS_ROOT || !MAY_INSTALL)(
    'installs, works in its sandbox for an ordinary user, and leaves their data when it is removed',
    { timeout: SLOW },
    async ({ skip }) => {
      skip(existsSync('/usr/lib/warpsheet'), 'Warpsheet is installed here already');
      const name = `warpsheet-test-${process.pid}`;
      const home = join(tmpdir(), name);
      output('/usr/sbin/useradd', ['--create-home', '--home-dir', home, name]);
      onTestFinished(() => void output('/usr/sbin/userdel', ['--force', '--remove', name]));
      const { uid, gid } = statSync(home);
      const asUser = { uid, gid, cwd: home, env: { PATH: '/usr/bin:/bin', HOME: home, DISPLAY, XAUTHORITY } };

      const purge = () => void output('dpkg', ['--purge', 'warpsheet']);
      onTestFinished(purge);
      // Running Electron needed the same libraries, so there is nothing to fetch.
      output('dpkg', ['--install', deb]);
      const types = () => readFileSync('/usr/share/mime/globs2', 'utf8');
      expect(types()).toContain('application/x-warpsheet:*.warp');
      expectCommandsToWork('', asUser);

      const { window, pid, rendererPid, quit } = await openInstalled('warpsheet-desktop', ['prices.warp'], asUser);
      await expectToRecalculate(window);
      const renderer = await rendererPid();
      expect(readlinkSync(`/proc/${renderer}/ns/pid`)).not.toBe(readlinkSync(`/proc/${pid}/ns/pid`));
      expect(readFileSync(`/proc/${renderer}/status`, 'utf8')).toMatch(/^Seccomp:\s2$/m);

      const solvers = new SolversPage(window.page);
      await solvers.drop('dropped.gset', asGset(tangle(14)));
      await window.page.getByText('Max-Cut · 14 variables').waitFor();
      await solvers.solve(1);
      await eventually(() => solvers.best()).toBe(Math.max(...everyCut(tangle(14))));
      await solvers.untilState('Finished');
      expect(window.errors).toEqual([]);
      await quit();
      expect(JSON.parse(output('warpsheet', ['jobs', 'list', '--json'], asUser))).toHaveLength(3);
      expect(JSON.parse(output('warpsheet', ['recalc', 'prices.warp', '--json'], asUser)).sheets[0].cells.C1).toBe(28);

      const data = () =>
        output('find', ['prices.warp', '.config/Warpsheet', '-type', 'f', '-exec', 'cksum', '{}', '+'], asUser);
      const before = data();
      purge();
      expect(data()).toBe(before);
      expect(globSync('/usr/{bin,lib,share/*,share/mime/packages}/warpsheet*')).toEqual([]);
      expect(types()).not.toContain('warpsheet');
    },
  );
});

describe('the portable build', () => {
  it('holds all that was built, and its commands and window work where it lies', { timeout: SLOW }, async () => {
    const [app] = (await makePortable([], temporaryFolder())) as [string];
    expect(globSync('**', { cwd: join(app, 'resources/app/dist') }).sort()).toEqual(builtFiles().sort());
    expect(globSync('resources/{*,app/node_modules}', { cwd: app })).toEqual(['resources/app']);

    const home = temporaryFolder();
    const options = { cwd: home, env: { PATH: '/usr/bin:/bin', HOME: home, DISPLAY, XAUTHORITY } };
    expectCommandsToWork(join(app, 'bin'), options);
    // Chromium refuses to start its sandbox as root.
    const args = [...(IS_ROOT ? ['--no-sandbox'] : []), 'prices.warp'];
    const { window, quit } = await openInstalled(join(app, 'AppRun'), args, options);
    await expectToRecalculate(window);
    await quit();
  });
});
