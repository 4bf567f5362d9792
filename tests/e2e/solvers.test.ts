import { spawn } from 'node:child_process';
import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished } from 'vitest';
import { WARPSHEET } from '../cli/support.ts';
import { asGset, cutOf, everyCut, tangle } from '../support/max-cut.ts';
import { holding } from '../yielding/support/governed.ts';
import { eventually } from './support/eventually.ts';
import { solversHome } from './support/solvers-home.ts';

const [SMALL, LARGE] = [tangle(12), tangle(3000)];

const newHome = () => solversHome({ large: asGset(LARGE) });

describe('the Solvers view', () => {
  it('solves a dropped file with nothing set, and exports to a file and to a sheet', async () => {
    const { at, launch } = newHome();
    const { window, page, solvers } = await launch();
    await solvers.drop('bad.txt', '3 2\n1 2 1\n2 3 NaN\n');
    expect(await page.getByRole('alert').innerText()).toMatch(/bad\.txt.*line 3/);
    expect(await solvers.button('Solve').isDisabled()).toBe(true);

    // A triangle, whose best cut leaves its lightest edge whole. A sheet could take these names for other things.
    await solvers.drop('edges.csv', 'source,target,weight\n=1+1,007,5\n007,<b>"x"</b>,3\n<b>"x"</b>,=1+1,1\n');
    await page.getByText('Max-Cut · 3 variables').waitFor();
    await solvers.solve();
    await solvers.untilState('Finished');
    expect(await solvers.best()).toBe(8);
    await page.getByRole('img', { name: /^The best objective over time, from .* to 8$/ }).waitFor();
    await page.getByRole('img', { name: /^How the objectives of [1-9]/ }).waitFor();

    await window.answerFileDialogs(at('cut.json'));
    await solvers.button('Export').click();
    await window.choose('As JSON…');
    await page.getByText('Exported as').waitFor();
    const { assignment } = JSON.parse(readFileSync(at('cut.json'), 'utf8'));
    const side = assignment['007'];
    expect(assignment).toEqual({ '=1+1': 1 - side, '007': side, '<b>"x"</b>': 1 - side });

    await solvers.button('Export').click();
    await window.choose('To a New Sheet');
    await eventually(() => window.text('E1')).toBe('8');
    expect(await window.read('A2:B4')).toEqual(Object.entries(assignment).map(([name, bit]) => [name, String(bit)]));
  });

  it('checks the settings and the fit before a start, and keeps a preset for the next start', async () => {
    const { at, cli, launch } = newHome();
    const { window, page, solvers } = await launch();
    await window.menu('showSolvers');
    await window.answerFileDialogs(at('large'));
    await solvers.button('Choose a File…').click();
    await page.getByText('Fits the').waitFor();
    await page.getByText('Advanced').click();
    for (const [label, typed, objection] of [
      ['Reads', '1,5', 'Enter a whole number from 1 to'],
      ['Time limit in seconds', '-1', 'Enter a number above 0'],
      ['First beta', '2', 'Enter both betas or neither.'],
      ['Most variables', '2,999', '2,999'],
    ] as const) {
      await solvers.field(label).fill(typed);
      await page.getByRole('alert').getByText(objection).waitFor();
      expect(await solvers.button('Solve').isDisabled()).toBe(true);
      await solvers.field(label).fill('');
    }

    await solvers.field('Algorithm').selectOption('Gibbs sampling');
    await solvers.field('Sweeps').fill('20');
    await solvers.button('Save Preset').click();
    await window.type('Mine\n');
    await solvers.button('Delete Preset').waitFor();
    await window[Symbol.asyncDispose]();

    const next = (await launch()).solvers;
    await next.drop('small', asGset(SMALL));
    await next.field('Preset').selectOption('Mine');
    await next.solve();
    await next.untilState('Finished');
    expect(cli('jobs', 'show', cli('jobs', 'list')[0].id).settings).toMatchObject({ algorithm: 'gibbs', sweeps: 20 });
  });

  it('offers to resume after kill -9 of the job or the app, with nothing lost', async () => {
    const { cli, launch } = newHome();
    const { window, page, solvers } = await launch();
    await solvers.drop('large', asGset(LARGE));
    await solvers.solve(3600);
    await solvers.best();
    process.kill(cli('jobs', 'list')[0].pid, 'SIGKILL');
    await solvers.button('Resume', page.getByRole('status').filter({ hasText: 'was interrupted' })).click();
    await solvers.untilState('Running');

    const shown = await solvers.best();
    await window.kill();
    await eventually(() => cli('jobs', 'list')[0].state).toBe('interrupted');
    const next = await launch();
    await next.page.getByText('The job on large was interrupted.').waitFor();
    expect(cli('jobs', 'list')[0].best).toBeGreaterThanOrEqual(shown);
    await next.solvers.button('Resume').click();
    await next.solvers.untilState('Running');
    await next.window[Symbol.asyncDispose]();
    const [job] = cli('jobs', 'list');
    expect(cli('jobs', 'show', job.id)).toMatchObject({ state: 'interrupted', pid: null });
    expect(cli('jobs', 'show', job.id).checkpoints[0].summary.reason).toBe('interrupted');
  });

  it('says why a job gives way, and goes on from its checkpoint', async () => {
    const { options, cli, launch } = newHome();
    const { solvers } = await launch();
    await solvers.drop('large', asGset(LARGE));
    await solvers.solve(3600);
    await solvers.best();
    const [{ id }] = cli('jobs', 'list');
    const reason = 'Other programs use 97% of the GPU, and the ceiling is 25%.';
    const hold = holding(options.cwd, id, { hold: 'released', cause: 'load', reason });
    await solvers.job.getByText(reason).waitFor();
    const { seconds, checkpoints } = cli('jobs', 'show', id);
    expect(checkpoints[0].summary.reason).toBe('yielded');
    hold[Symbol.dispose]();
    await solvers.job.getByText(reason).waitFor({ state: 'hidden' });
    await eventually(() => cli('jobs', 'show', id).seconds).toBeGreaterThan(seconds);
  });

  it("queues behind a terminal's job, and pauses and cancels it", async () => {
    const { options, launch } = newHome();
    const { page, solvers } = await launch();
    const terminal = spawn(WARPSHEET, ['solve', 'large', '--time', '3600', '--json'], options);
    onTestFinished(() => void terminal.kill('SIGKILL'));
    const printed = text(terminal.stdout);
    await solvers.drop('small', asGset(SMALL));
    await solvers.untilState('Running');
    await solvers.solve();
    await page.getByText('runs one job at a time').waitFor();

    const listed = (name: RegExp) => page.getByRole('list', { name: 'Jobs' }).getByRole('button', { name });
    await listed(/large/).click();
    await solvers.button('Pause').click();
    await listed(new RegExp(`small Finished .* ${Math.max(...everyCut(SMALL))}$`)).waitFor();
    await solvers.button('Cancel').click();
    await solvers.untilState('Cancelled');
    expect(JSON.parse(await printed).objective).toBe(await solvers.best());
  });
});

describe('the Checkpoints view', () => {
  it('filters, inspects, compares, exports, branches, resumes and deletes', async () => {
    const { at, cli, launch } = newHome();
    writeFileSync(at('small'), asGset(SMALL));
    const { job: id, checkpoint: last } = cli('solve', 'large', '--sweeps', '2000', '--reads', '1', '--seed', '1');
    cli('solve', 'small', '--sweeps', '10');
    const first = cli('jobs', 'export', id, '--checkpoint', '1');
    truncateSync(at(`jobs/${id}/${last}.checkpoint`), 100);
    const newest = cli('jobs', 'export', id);
    const { window, page, solvers } = await launch();
    const jobs = page.getByRole('list', { name: 'Jobs' }).getByRole('button');
    const card = page.getByRole('article', { name: 'Checkpoint' });

    await window.menu('showCheckpoints');
    await eventually(() => jobs.count()).toBe(2);
    await solvers.field('Filter by state').selectOption('Paused');
    await page.getByText('No job matches.').waitFor();
    await solvers.field('Filter by state').selectOption('Any state');
    await solvers.field('Filter jobs').fill('LAR');
    await jobs.click();
    await page.getByRole('row', { name: new RegExp(`^${last} .*Damaged`) }).waitFor();
    await card.getByText(`it comes to ${cutOf(LARGE, newest.assignment).toLocaleString('en')}.`).waitFor();

    await solvers.button('Compare').click();
    await page.getByRole('radio', { name: 'Checkpoint 1', exact: true }).click();
    const unequal = Object.keys(first.assignment).filter((node) => first.assignment[node] !== newest.assignment[node]);
    const distance = Math.min(unequal.length, 3000 - unequal.length);
    await card.getByText(`They differ in ${distance.toLocaleString('en')} of 3,000 variables.`).waitFor();

    await window.answerFileDialogs(at('first.csv'));
    await solvers.button('Export', card).click();
    await window.choose('As CSV…');
    await page.getByText('Exported as').waitFor();
    const lines = readFileSync(at('first.csv'), 'utf8').trim().split(/\r?\n/);
    expect(lines.slice(1)).toEqual(Object.entries(first.assignment).map(String));

    await solvers.button('Resume from Here').click();
    await solvers.untilState('Running');
    await solvers.button('Cancel').click();
    await solvers.untilState('Cancelled');
    expect(await solvers.best()).toBeGreaterThanOrEqual(newest.objective);

    await solvers.button('Branch…').click();
    await solvers.field('Algorithm').selectOption('Parallel tempering');
    await solvers.field('Time limit in seconds').fill('0.1');
    await solvers.button('Start Branch').click();
    await page.getByText(`A branch from checkpoint 1 of job ${id}.`).waitFor();
    await solvers.untilState('Finished');
    const branch = cli('jobs', 'show', cli('jobs', 'list')[0].id);
    expect(branch).toMatchObject({ settings: { algorithm: 'pt', sweeps: 2000 }, plan: { facts: { algorithm: 'pt' } } });
    expect(branch.settings.seed).not.toBe(1);

    await solvers.button('Delete Job').click();
    await solvers.button('Delete').click();
    await eventually(() => jobs.count()).toBe(1);
  });
});

describe('the Devices view', () => {
  it('shows what `probe` does, and a slowdown only once it is measured', async () => {
    const { cli, launch } = newHome();
    const { window, page, solvers } = await launch();
    await window.menu('showDevices');
    const cpu = page.getByRole('article', { name: 'CPU' });
    await cpu.getByLabel('Algorithm').selectOption('Gibbs sampling');
    const [{ cells }] = cli('probe', '--backend', 'cpu', '--algorithm', 'gibbs').grids;
    await eventually(() => cpu.locator('td b').allInnerTexts()).toEqual(
      cells.map(({ variables }: { variables: number }) => `${variables.toLocaleString('en')} variables`),
    );
    expect(await cpu.getByText('slowdown unknown').count()).toBe(12);
    await solvers.button('Measure Slowdown', cpu).click();
    await eventually(() => cpu.getByText(/slowdown [\d.]+×/).count()).toBe(12);
  });
});
