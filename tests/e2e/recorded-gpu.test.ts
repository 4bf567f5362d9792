/** The views, fed with what `serve` said on an H100. The figures are read from the recording, so it can be made anew. */
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { eventually } from './support/eventually.ts';
import { MiningPage } from './support/mining-page.ts';
import { replay } from './support/replay.ts';
import { solversHome } from './support/solvers-home.ts';

const written = (value: number | null): string => Math.round(value!).toLocaleString('en');

async function open() {
  const launched = await solversHome().launch();
  return { ...launched, tour: await replay(launched.window, join(import.meta.dirname, 'fixtures', 'h100-tour.jsonl')) };
}

describe('a tour of an H100', () => {
  it('shows in the Devices and Solvers views', async () => {
    const { window, page, solvers, tour } = await open();
    await tour.playTo('edited');
    await page.getByLabel('Last recalculation').getByText('10,000,001 cells').waitFor();
    await page.getByRole('button', { name: 'GPU', exact: true }).click();
    const gpu = page.getByRole('article', { name: 'GPU 0' });
    const { cells } = tour.answer('devices.capacity').grids.find(({ algorithm }) => algorithm === 'msa')!;
    await eventually(() => gpu.locator('td b').allInnerTexts()).toEqual(
      cells.map(({ variables }) => `${written(variables)} variables`),
    );
    expect(await gpu.innerText()).toMatch(
      /H100.*Ran the last recalculation.*Compute capability\s+9\.0.*Multiprocessors\s+132\s+Shared memory\s+227 KiB/s,
    );

    await tour.playTo('solving');
    await window.menu('showSolvers');
    await solvers.untilState('Running');
    await tour.playTo('solved');
    await solvers.untilState('Finished');
    const { best, plan } = tour.answer('jobs.detail');
    expect(await solvers.best()).toBe(best);
    expect(await solvers.job.getByLabel('Device').innerText()).toBe('GPU');
    await page.getByRole('img', { name: `How the objectives of ${written(Number(plan.facts.reads))} reads` }).waitFor();
  });

  it('shows in the Mining view', async () => {
    const { window, page, tour } = await open();
    const mining = new MiningPage(page);
    const device = mining.panel(/H100/);
    const latestYield = () => eventually(() => mining.yields.first().innerText());
    await tour.playTo('mining');
    await page.getByRole('button', { name: 'Practice mining is on' }).click();
    await mining.untilState('Mining');
    const { pace, status } = tour.miner();
    expect(await mining.figure('Salts a second')).toBe(pace!.salts);
    expect(await mining.figure('Jobs a second')).toBeCloseTo(pace!.jobs, -1);
    expect(await mining.figure('Hits a second')).toBeCloseTo(pace!.hits, -1);
    await mining.miner.getByText(`${written(status.target! - status.best!)} below the target`).waitFor();
    expect(await mining.panel('Screening funnel').locator('tbody td:nth-child(3)').allInnerTexts()).toEqual(
      status.driver.funnel.map(({ kept }) => written(kept)),
    );
    const { watts, megahertz, celsius } = tour.answer('mining.detail').gpus[0]!;
    await eventually(() => device.locator('dd').allInnerTexts()).toEqual([
      `${written(watts)} W`,
      `${written(megahertz)} MHz`,
      `${written(celsius)} °C`,
      '0%',
      expect.stringMatching(/^7\d\.\d GiB$/),
      'By program',
    ]);

    await tour.playTo('behindJob');
    await mining.miner.getByText('Giving way to a solver job.').waitFor();
    await latestYield().toMatch(/Solver job\s+practice\s+Memory too.*so far$/s);

    await tour.playTo('behindCompetitor');
    await page.getByRole('button', { name: 'Practice mining gives way to another program’s load' }).waitFor();
    await latestYield().toMatch(/Other load\s+practice\s+Memory too.*ceiling is 25%.*so far$/s);
    expect(await mining.figure('Salts a second')).toBeCloseTo(tour.miner().pace!.salts, -1);
    const { history, gpus } = tour.answer('mining.detail');
    expect(await mining.budgetShare('Throttle')).toBe(Math.round(100 * history.at(-1)!.budget.throttle));
    expect(await device.innerText()).toContain(`load\n${gpus[0]!.otherLoad}%`);

    await tour.playTo('resumed');
    await mining.untilState('Mining');
    await latestYield().toMatch(/Other load.*\d s$/s);
    await window.menu('themeDark');
    await page
      .getByRole('img', { name: /^Yields by cause/ })
      .getByText('Sheet edit')
      .waitFor();

    await tour.playTo('stopped');
    await page.getByText('Nothing is being mined').waitFor();
    await eventually(() => mining.yields.count()).toBe(tour.answer('mining.detail').yields.length);
  });
});
