import { expect, it } from 'vitest';
import { hasRedis, redisServer } from '../cluster/support/redis.ts';
import { joinWorker } from '../cluster/support/site.ts';
import { eventually } from './support/eventually.ts';
import { solversHome } from './support/solvers-home.ts';

it.skipIf(!hasRedis)('searches a range of cells here, and one cell on the workers of a queue', async () => {
  const redis = await redisServer();
  await Promise.all(['ash', 'birch'].map((name) => joinWorker(redis.url, name)));
  const { window, page, solvers } = await solversHome().launch();
  const rowsOf = (name: string) => page.getByRole('table', { name }).locator('tbody tr').allInnerTexts();
  await window.menu('showSolvers');
  await page.getByRole('radio', { name: 'Covering' }).check();

  await solvers.field('Axes').fill('3^3..4');
  await page.getByText('Each cell is a task').waitFor();
  await solvers.button('Search').click();
  await solvers.untilState('Finished');
  expect(await solvers.best('Words')).toBe(5 + 9);
  await eventually(() => solvers.job.getByLabel('Cells done').innerText()).toBe('2 of 2');
  await eventually(async () => (await rowsOf('Tasks')).join('\n')).toMatch(/^K3\(3,1\).*\t5\nK3\(4,1\).*\t9$/);

  await solvers.field('Axes').fill('3^6');
  await page.getByRole('combobox', { name: 'Device' }).selectOption('A queue');
  await page.getByText('A queue is written as').waitFor();
  await solvers.field('Queue').fill(redis.url);
  await page.getByText('each result is verified here').waitFor();
  await solvers.button('Search').click();
  await eventually(async () => (await rowsOf('Workers')).join('\n')).toMatch(
    /^ash\tCPU.*\tGroups .*\tSearching\t\d+\nbirch\tCPU.*\tGroups .*\tSearching\t\d+$/,
  );
  await solvers.button('Cancel', solvers.job).click();
  await solvers.untilState('Cancelled');
  expect(await redis.keys()).toEqual(['warpsheet:slots']);

  await solvers.field('Queue').fill(`${redis.url}-moved`);
  await page.getByText('-moved will search').waitFor();
  await solvers.button('Search').click();
  await solvers.untilState('Failed');
  await solvers.field("The queue's URL, with any password").fill(redis.url);
  await solvers.button('Resume There').click();
  await eventually(async () => (await rowsOf('Workers')).join()).toContain('Searching');
});
