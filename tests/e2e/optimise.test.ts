import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { describeWithShared, sharedPath } from '../support/shared-data.ts';
import { AppWindow } from './support/app-window.ts';
import { eventually } from './support/eventually.ts';

const home = mkdtempSync(join(tmpdir(), 'warpsheet-'));
let window: AppWindow;
beforeAll(async () => void (window = await AppWindow.launch(home)), 120_000);
afterEach(() => expect(window.errors.splice(0)).toEqual([]));
afterAll(async () => {
  await window[Symbol.asyncDispose]();
  rmSync(home, { recursive: true, maxRetries: 5 });
});

const panel = () => window.page.getByRole('complementary', { name: 'Optimise' });
const field = (name: string) => panel().getByRole('textbox', { name, exact: true });
const click = (name: string) => panel().getByRole('button', { name, exact: true }).click();
const status = (title: string) => panel().getByRole('status').getByText(title).waitFor({ timeout: 60_000 });
const preview = () => window.page.getByRole('region', { name: 'Preview' });

async function openExample(title: string) {
  await window.page.getByRole('group', { name: 'Examples' }).getByText(title).click();
  await eventually(() => window.page.title()).toContain(title);
  await field('Objective cell').waitFor();
}

it('welcomes a first start, and solves, previews, keeps and undoes an example', async () => {
  await openExample('Shift roster');
  await eventually(() => field('Range 2').inputValue()).toBe('B17:H24');
  await click('Solve');
  await status('Optimal');
  await preview().waitFor();
  await eventually(() => window.read('B13:H13')).toEqual([['2', '2', '2', '2', '3', '3', '2']]);
  await click('Hide Preview');
  await eventually(() => window.text('B13')).toBe('0');

  await window.goTo('A3');
  await window.menu('insertRows');
  await status('To be checked');
  await click('Preview');
  await status('Still a solution');
  await click('Keep');
  await eventually(() => field('Range 2').inputValue()).toBe('B18:H25');
  await eventually(() => window.text('B14')).toBe('2');
  await window.press('Control+z');
  await eventually(() => window.read('B14:H14')).toEqual([Array(7).fill('0')]);

  await window.goTo('F15');
  await window.type('9\n');
  await click('Solve');
  await status('No solution exists');
  await panel().getByRole('table', { name: 'Constraints that fail' }).waitFor();
  expect(await panel().getByRole('button', { name: 'Keep' }).count()).toBe(0);
});

it('builds a model by pointing and typing, links to the cell that decides the engine, and discards', async () => {
  await window.menu('newWorkbook');
  await eventually(() => field('Objective cell').inputValue()).toBe('');
  await window.goTo('A1');
  await window.type('1\t=MOD(7*A1+A2,11)\n1\t=A1+A2\n');
  await field('Objective cell').click();
  await window.click('B1');
  await eventually(() => field('Objective cell').inputValue()).toBe('B1');
  await click('Add cells to change');
  await window.drag(await window.middle('A1'), await window.middle('B2'));
  await panel().getByRole('alert').getByText('would overwrite the formulas').waitFor();
  await click('Point at the grid for range 1');
  await window.press('Control+Home', 'Shift+ArrowDown', 'Enter');
  await panel().getByRole('alert').waitFor({ state: 'detached' });
  await panel().getByLabel('Range 1 holds').selectOption('integer');
  await field('Range 1 is at most').fill('5');
  await click('Add a constraint');
  await field('Constraint 1, cells').fill('b2');
  await field('Constraint 1, limit').fill('3');
  await click('Solve');

  // Of 7a + b with a + b up to 3, only 21 leaves 10 over.
  await status('Optimal');
  await eventually(() => window.read('A1:B2')).toEqual([
    ['3', '10'],
    ['0', '3'],
  ]);
  await panel().getByRole('article', { name: 'Engine' }).getByRole('button', { name: 'B1' }).click();
  await eventually(() => window.nameBox.inputValue()).toBe('B1');
  await click('Discard');
  await eventually(() => window.text('B1')).toBe('8');
});

it('stops a search, resumes it, and leads to the objective', async () => {
  await window.menu('welcome');
  await openExample('Portfolio');
  await panel().getByLabel('Time limit in seconds').fill('600');
  for (const start of ['Solve', 'Resume']) {
    await click(start);
    await status('Solving');
    await panel().getByLabel('Objective', { exact: true }).waitFor();
    await click('Stop');
    await status('Best found');
  }
  await eventually(() => window.text('G8')).toBe('8');
  await click('G12');
  await eventually(() => window.nameBox.inputValue()).toBe('G12');
  await click('Discard');

  await window.goTo('A500');
  await field('Objective cell').focus();
  await eventually(() => window.text('G12')).toBe('0.00%');
  await panel().getByLabel('Time limit in seconds').fill('');
});

it('exports a model, and sends a list to the solvers', async () => {
  await window.menu('welcome');
  await openExample('Max-Cut');
  await window.answerFileDialogs(join(home, 'cut.lp'));
  await click('Export');
  await window.choose('LP File…');
  await window.page.getByText(/Exported as.*cut\.lp/).waitFor();
  expect(readFileSync(join(home, 'cut.lp'), 'utf8')).toMatch(/^Maximize\n objective:.* Max_Cut_B5 /m);

  await window.answerFileDialogs(join(home, 'cut.qubo'));
  await click('Export');
  await window.choose('QUBO File…');
  await window.page.getByText(/Exported as.*cut\.qubo/).waitFor();
  expect(readFileSync(join(home, 'cut.qubo'), 'utf8')).toMatch(/^p qubo 0 40 /m);

  await window.goTo('D4:F124');
  await window.click('E6', { button: 'right' });
  await window.choose('Send to Solvers as Edge List');
  await window.page.getByText('Max-Cut · 40 variables').waitFor();
  await window.page.getByText('Row 4 was taken for headings').waitFor();
});

describeWithShared('solver-workbooks', 'a workbook from Excel', () => {
  it("fills the panel from Solver's names, past the report that comes first", async () => {
    await window.answerFileDialogs(sharedPath('solver-workbooks/assignment.xlsx'));
    await window.menu('open');
    await eventually(() => field('Constraint 1, limit').inputValue()).toBe('Demand');
    await click('Solve');
    await status('Optimal');
    expect(await panel().getByLabel('Objective', { exact: true }).textContent()).toBe('129');
  });
});
