import { expect, it } from 'vitest';
import { hammingCounts, squaresHeld, wordsInFile } from '../support/codes.ts';
import { eventually } from './support/eventually.ts';
import { solversHome } from './support/solvers-home.ts';

it('shows bounds and memory before a start, draws the cover, and exports it', async () => {
  const { at, launch } = solversHome();
  const { window, page, solvers } = await launch();
  await window.menu('showSolvers');
  await page.getByRole('radio', { name: 'Covering' }).check();
  const cell = page.getByRole('group', { name: 'Cell' });

  await solvers.field('Axes').fill('6^7');
  await solvers.field('Radius').fill('3');
  await cell.getByText(/The minimum is \d+ to 227 words/).waitFor();
  expect(await cell.innerText()).toMatch(/K6\(7,3\).*279,936 points, with balls of 4,936.*Marosi/s);
  await page.getByText(/It needs [\d.]+ [KMG]iB/).waitFor();

  await solvers.field('Axes').fill('10^12');
  await page
    .getByRole('alert')
    .filter({ hasText: /needs .*[GT]i?B/ })
    .waitFor();
  expect(await solvers.button('Search').isDisabled()).toBe(true);
  await solvers.field('Axes').fill('3x');
  await page.getByText('The sizes of the axes are written as').waitFor();

  await solvers.field('Preset').selectOption('Kings on a torus');
  await cell.getByText('The minimum is 22 words').waitFor();
  await solvers.field('Time limit in seconds').fill('100');
  await solvers.button('Search').click();
  await solvers.untilState('Finished');
  expect(await solvers.best('Words')).toBe(22);
  expect(await solvers.job.getByLabel('Standing').innerText()).toBe('Minimum');
  await page.getByRole('img', { name: /^The size over time, from .* to 22$/ }).waitFor();
  await page.getByText('Known minimum: 22').waitFor();

  await window.answerFileDialogs(at('kings.txt'));
  await solvers.button('Export').click();
  await window.choose('As a Code File…');
  await page.getByText('Exported as').waitFor();
  const kings = wordsInFile(at('kings.txt'));
  expect([kings.length, squaresHeld(kings, 13)]).toEqual([22, 169]);

  // The middle of a square is opaque only under a word's dot.
  const picture = page.getByRole('img', { name: '22 words on 13 rows and 13 columns' }).locator('canvas');
  const dots = await picture.evaluate((canvas: HTMLCanvasElement) => {
    const middle = (digit: number) => ((digit + 0.5) * canvas.width) / 13;
    return Array.from({ length: 169 }, (_, square) => [Math.floor(square / 13), square % 13] as const).filter(
      ([row, column]) => canvas.getContext('2d')!.getImageData(middle(column), middle(row), 1, 1).data[3] === 255,
    );
  });
  expect(dots).toEqual(kings);

  await solvers.button('Export').click();
  await window.choose('To a New Sheet');
  await eventually(() => window.text('E1')).toBe('22');
  expect(await window.read('A2:B4')).toEqual(kings.slice(0, 3).map((king) => king.map(String)));
});

it('starts from a dropped code, outlives a kill, and compares and branches its checkpoints', async () => {
  const { cli, launch } = solversHome();
  const first = await launch();
  await first.window.menu('showSolvers');
  await first.page.getByRole('radio', { name: 'Covering' }).check();
  await first.solvers.field('Axes').fill('3^7');
  await first.solvers.field('Time limit in seconds').fill('600');
  await first.solvers.button('Save Preset').click();
  await first.solvers.field('Name').fill('Seven');
  await first.solvers.button('Save').click();
  await first.solvers.drop('mine.txt', '0000000\n111111\n');
  await first.page.getByText('Cannot open mine.txt: line 2 has 6 digits').waitFor();
  await first.solvers.drop('mine.txt', '0000000\n1111111\n');
  await first.page.getByText('The search starts from 2 words.').waitFor();
  await first.solvers.button('Search').click();
  const shown = await first.solvers.best('Words');
  await first.window.kill();

  const { window, page, solvers } = await launch();
  await solvers.button('Resume').click();
  await solvers.untilState('Running');
  await page.getByRole('radio', { name: 'Covering' }).check();
  await solvers.field('Preset').selectOption('Seven');
  expect(await solvers.field('Axes').inputValue()).toBe('3^7');
  await solvers.button('Cancel').click();
  await solvers.untilState('Cancelled');
  expect(await solvers.best('Words')).toBeLessThanOrEqual(shown);

  const [{ id }] = cli('jobs', 'list');
  const [newest, oldest] = [cli('jobs', 'export', id), cli('jobs', 'export', id, '--checkpoint', '1')];
  const once = hammingCounts(newest.code, 3).filter((count) => count === 1).length;
  const shared = newest.code.filter((word: number[]) => oldest.code.map(String).includes(String(word))).length;
  await window.menu('showCheckpoints');
  await page.getByText(`it is a covering. Points covered once: ${once.toLocaleString('en')}.`).waitFor();
  await solvers.button('Compare').click();
  await page.getByRole('radio', { name: 'Checkpoint 1', exact: true }).click();
  await page.getByText(shared === oldest.words ? 'They are the same code.' : `they share ${shared}.`).waitFor();

  await solvers.button('Branch…').click();
  await solvers.field('Symmetry').selectOption('None');
  await solvers.field('Time limit in seconds').fill('0.1');
  await solvers.button('Start Branch').click();
  await page.getByText(`A branch from checkpoint 1 of job ${id}.`).waitFor();
  await solvers.untilState('Finished');
  expect(cli('jobs', 'show', cli('jobs', 'list')[0].id).settings.symmetry).toBe('none');
});
