import { accessSync, constants } from 'node:fs';
import { parse } from 'smol-toml';
import { describe, expect, it } from 'vitest';
import { readYieldSettings } from '../../electron/devices/yield-settings.ts';
import { Coordinator } from '../../electron/mining/coordinator/coordinator.ts';
import { practicePlan } from '../../electron/mining/practice.ts';
import { isRunning } from '../../electron/platform/processes.ts';
import { CPU } from '../support/backends.ts';
import { eventually } from './support/eventually.ts';
import { MiningPage, watchTray } from './support/mining-page.ts';
import { solversHome } from './support/solvers-home.ts';

async function open() {
  const { at, launch } = solversHome();
  const { window, page } = await launch();
  const practicePids = async () =>
    (await window.app.evaluate(({ app }) => app.getAppMetrics()))
      .filter(({ name }) => name === 'Warpsheet Practice')
      .map(({ pid }) => pid);
  return { home: at('.'), window, page, mining: new MiningPage(page), practicePids };
}

describe('the Mining view', () => {
  it('practises only when asked, gives way to an edit, and says when its miner is lost', async () => {
    const { window, page, mining, practicePids } = await open();
    await window.press('Alt+5');
    await page.getByText('Nothing is being mined').waitFor();
    await page.getByText('has never met a live coordinator').waitFor();
    expect(await practicePids()).toEqual([]);

    await page.getByLabel('Device', { exact: true }).selectOption('CPU');
    await mining.press('Start Practice');
    await mining.untilState('Mining');
    await eventually(() => mining.figure('Hits a second')).toBeGreaterThan(0);
    await mining.miner
      .getByText(/below the target/)
      .first()
      .waitFor();
    await page.getByRole('img', { name: /^Salts a second over time, at most [1-9]/ }).waitFor();
    expect(await page.getByText('unavailable', { exact: true }).count()).toBe(3);

    await window.press('Alt+1');
    await window.type('2\n');
    await page.getByRole('button', { name: 'Practice mining is on' }).click();
    await mining.yields.filter({ hasText: 'Sheet edit' }).first().waitFor();

    await mining.press('Pause');
    await mining.untilState('Paused');
    await eventually(() => mining.figure('Salts a second')).toBe(0);
    await eventually(() => mining.budgetShare('Throttle')).toBeGreaterThan(50);
    await mining.press('Start');
    await eventually(() => mining.figure('Salts a second')).toBeGreaterThan(0);

    const [stopped] = await practicePids();
    await mining.press('Stop');
    await page.getByText('Nothing is being mined').waitFor();
    await eventually(() => isRunning(stopped!)).toBe(false);

    await mining.press('Start Practice');
    await mining.untilState('Mining');
    process.kill((await practicePids())[0]!, 'SIGKILL');
    await page.getByText(/^The practice miner's process /).waitFor();
    await page.getByText('Nothing is being mined').waitFor();
  });

  it("steers a coordinator's miner, parks it on Stop, and offers the lines that start it", async () => {
    const { home, window, page, mining } = await open();
    await using coordinator = await Coordinator.listen({ ...practicePlan('cpu', 'sa'), work: 'plain' });
    await using miner = coordinator.spawn('sa', CPU, {
      args: ['--miner-id', '<b>x</b>'],
      env: { WARPSHEET_HOME: home },
    });
    await page.getByRole('button', { name: 'Mining is on' }).click();
    await mining.miner.getByRole('heading', { name: '<b>x</b>' }).waitFor();
    await page.getByText('Direct mode').waitFor();
    await eventually(() => mining.figure('Jobs a second')).toBeGreaterThan(0);

    await mining.press('Stop');
    await mining.untilState('Stopped');
    await eventually(() => mining.figure('Jobs a second')).toBe(0);
    const { results, best } = coordinator.counts();
    await mining.miner
      .getByText(`${results.toLocaleString('en')} in all`)
      .first()
      .waitFor();
    expect(await mining.figure('Best energy')).toBe(Number(best));
    expect(miner.child.exitCode).toBeNull();
    await mining.press('Start');
    await eventually(() => coordinator.counts().results).toBeGreaterThan(results);

    await page.getByLabel('Ceiling on other programs’ load').fill('70');
    await page.getByLabel('Temperature limit').press('End');
    await eventually(() => readYieldSettings(home)).toMatchObject({ ceiling: 70, temperatureLimit: null });
    await page.getByLabel('Algorithm').selectOption('gibbs');
    await page
      .getByLabel('Coordinator configuration')
      .getByText(/gibbs.*70/s)
      .waitFor();
    await mining.press('Copy');
    await page.getByText('on the clipboard').waitFor();
    const { cuda } = parse(await window.app.evaluate(({ clipboard }) => clipboard.readText()));
    const table = (cuda as Record<number, { binary: string }>)[0]!;
    expect(table).toEqual({ binary: expect.stringMatching(/^\/.*miner-gibbs$/), yielding: true, utilization: 70 });
    accessSync(table.binary, constants.X_OK);

    await window[Symbol.asyncDispose]();
    const atClose = coordinator.counts().results;
    await eventually(() => coordinator.counts().results).toBeGreaterThan(atClose);
  });
});

describe('the tray', () => {
  it('has the controls and settings of the view, and its practice ends with the app', async () => {
    const { home, window, page, mining, practicePids } = await open();
    const tray = await watchTray(window);
    const beIdleFor = (seconds: number) =>
      window.app.evaluate(
        ({ powerMonitor }, seconds) => void (powerMonitor.getSystemIdleTime = () => seconds),
        seconds,
      );
    await window.menu('showMining');
    await page.getByLabel('Memory left free').fill('33');
    await eventually(tray.ticked).toEqual(['25%', '33%', '85 °C']);
    expect([await tray.headline(), await tray.controls()]).toEqual(['Mining is off', ['Start Practice']]);

    await window.menu('showSheet');
    await tray.choose('Start Practice');
    await eventually(tray.headline).toBe('Practice mining is on');
    expect(await tray.controls()).toEqual(['Pause', 'Stop']);
    await tray.choose('Show Mining');
    await tray.choose('Pause');
    await mining.untilState('Paused');
    expect(await tray.controls()).toEqual(['Start', 'Stop']);
    await tray.choose('Start');

    await beIdleFor(299);
    await tray.choose('Ceiling on Other Programs’ Load', '70%');
    await tray.choose('Temperature Limit', 'None');
    await tray.choose('Mine Only When Idle');
    await eventually(tray.headline).toBe('Practice mining gives way to your use of the computer');
    expect(readYieldSettings(home)).toMatchObject({ ceiling: 70, temperatureLimit: null, onlyWhenIdle: true });
    expect(await page.getByLabel('Mine only when idle').isChecked()).toBe(true);
    await beIdleFor(300);
    await mining.untilState('Mining');

    await tray.choose('Stop');
    await eventually(tray.headline).toBe('Mining is off');
    await tray.choose('Start Practice');
    await mining.miner.waitFor();
    const [pid] = await practicePids();
    await window.kill();
    await eventually(() => isRunning(pid!)).toBe(false);
  });
});
