import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { ensureElectron } from '../../build/electron-runtime.ts';
import { ROOT } from '../../build/layout.ts';
import { AppWindow } from './support/app-window.ts';
import { eventually } from './support/eventually.ts';
import { solversHome } from './support/solvers-home.ts';

const BOUNDS = { x: 130, y: 90, width: 1100, height: 700 };

it('has the manners of a desktop app', async () => {
  const { at, options, cli } = solversHome({
    'second one.csv': 'second\n',
    'third.csv': 'third\n',
    'fourth.csv': 'dropped\n',
  });
  cli('recalc', 'fourth.csv', '--out', 'R&D.warp');
  writeFileSync(at('window.json'), JSON.stringify({ ...BOUNDS, maximized: false }));
  await using window = await AppWindow.launch(at(''), at('start.csv'));
  const { app, page } = window;
  const shows = (text: string) => eventually(() => window.text('A1')).toBe(text);
  const frame = await app.browserWindow(page);
  expect(await frame.evaluate((frame) => frame.getBounds())).toEqual(BOUNDS);

  // A second start hands over its file, and what was being typed is kept.
  const { ELECTRON_RUN_AS_NODE, ...env } = options.env as NodeJS.ProcessEnv;
  const startAgain = async (file: string) =>
    promisify(execFile)(await ensureElectron(), ['--no-sandbox', ROOT, file], { ...options, env });
  await page.keyboard.type('SECRET');
  await startAgain('third.csv');
  await shows('third');
  await startAgain(pathToFileURL(at('second one.csv')).href);
  await shows('second');

  const drag = await page.context().newCDPSession(page);
  const data = { items: [], files: [at('R&D.warp')], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await drag.send('Input.dispatchDragEvent', { type, x: 400, y: 300, data });
  await shows('dropped');

  const labels = await app.evaluate(({ Menu }) => {
    const { items } = Menu.getApplicationMenu()!.getMenuItemById('recent')!.submenu!;
    items.find(({ label }) => label.startsWith('start'))!.click();
    return items.map(({ label }) => label);
  });
  expect(labels[0]).toMatch(/^R&&D/);
  await shows('SECRET');

  process.kill((await window.enginePids()).at(-1)!, 'SIGKILL');
  await page.getByText('No saved edit was lost').waitFor();
  await window.menu('diagnostics');
  await eventually(() => page.getByLabel('Report').inputValue()).toMatch(
    /^Warpsheet \S+, Electron .* main .*engine\.js exited/s,
  );
  await page.getByRole('button', { name: 'Copy' }).click();
  await page.getByText('Copied.').waitFor();
  expect(await app.evaluate(({ clipboard }) => clipboard.readText())).toBe(
    await page.getByLabel('Report').inputValue(),
  );
  await page.keyboard.press('Escape');
  await window.menu('about');
  await page.getByText(/^Version \d/).waitFor();
  await page.keyboard.press('Escape');

  const reading = { axes: [3, 3, 3, 3, 3, 3], radius: 1 };
  const params = { kind: 'covering', reading, settings: {}, compute: { backend: 'cpu', device: 0 }, timeLimit: 600 };
  await page.evaluate((call) => globalThis.warpsheet.send(call), { id: 1e9, method: 'jobs.start', params });
  await eventually(() => cli('jobs', 'list')[0]?.state).toBe('running');
  const asked = await window.answerQuestions('Keep Working');
  await frame.evaluate((frame) => frame.close());
  await eventually(() => asked.jsonValue()).toEqual(['A job is still running.']);
  await frame.evaluate((frame, bounds) => frame.setBounds(bounds), { ...BOUNDS, width: 1000 });
  expect(window.errors).toEqual([]);

  const exited = once(app.process(), 'exit');
  await window[Symbol.asyncDispose]();
  await exited;
  expect(cli('jobs', 'list')).toMatchObject([{ state: 'interrupted' }]);
  expect(JSON.parse(readFileSync(at('window.json'), 'utf8'))).toEqual({ ...BOUNDS, width: 1000, maximized: false });
  for (const name of ['main', 'engine', 'jobs'])
    expect(readFileSync(at(`logs/${name}.log`), 'utf8')).toMatch(/^(?!.*SECRET).+/s);
});
