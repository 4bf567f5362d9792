import { describe, expect, it } from 'vitest';
import { radiiIn, spacesIn } from '../../electron/api/cell-lists.ts';
import { queueServerIn } from '../../electron/api/cluster.ts';
import { cell, coveringSettings } from '../../electron/api/covering.ts';
import { armsOf } from '../../electron/covering/local/scouts.ts';
import { prepare } from '../../electron/covering/solver-plan.ts';
import { hammingCounts } from '../support/codes.ts';
import { cutOf } from '../support/max-cut.ts';
import { EDGES, SOLVE, site, type Solved } from './support/site.ts';

const CPU = ['--backend', 'cpu'];

describe('a campaign on one machine', () => {
  it('gives each seed what a solve with that seed gives by itself', async () => {
    const machine = site();
    const fixed = [...SOLVE, ...CPU, '--sweeps', '4'];
    const alone = [40, 41, 42].map((seed) => JSON.parse(machine.run([...fixed, '--seed', `${seed}`]).stdout) as Solved);
    const { solved, tasks } = await machine.result(
      machine.start([...fixed, '--device', 'all', '--slots', '2', '--tasks', '3']),
    );
    expect(tasks.map(({ best }) => best)).toEqual(alone.map(({ objective }) => objective));
    expect(new Set(tasks.map(({ worker }) => worker)).size).toBe(2);
    expect(solved).toMatchObject({ updates: 3 * Number(alone[0]!.updates), stopped: 'rounds' });
    expect(Object.keys(solved)).toEqual(expect.arrayContaining(Object.keys(alone[0]!)));
    expect(cutOf(EDGES, solved.assignment)).toBe(Math.max(...alone.map(({ objective }) => objective)));
  });

  it('gives way to a job, is cancelled with its best, and goes on as a campaign or on one device', async () => {
    const machine = site();
    const command = machine.start([...SOLVE, ...CPU, '--slots', '2', '--time', '1000']);
    const { id } = await machine.until(({ campaign }) => campaign?.workers.filter(({ best }) => best).length === 2);
    const other = machine.start([...SOLVE, ...CPU, '--time', '1000']);
    await command.says(/local-1 .* giving way/);
    other.child.kill('SIGINT');
    await other.ended;

    expect(machine.run(['jobs', 'cancel', id]).status).toBe(0);
    const cancelled = await machine.result(command);
    expect(cancelled.solved.state).toBe('cancelled');
    const resumed = await machine.result(machine.start(['jobs', 'resume', id, '--time', '0.3', '--json']));
    for (const [index, { seconds }] of resumed.tasks.entries()) {
      expect(seconds).toBeGreaterThan(cancelled.tasks[index]!.seconds);
    }
    const single = JSON.parse(machine.run(['jobs', 'resume', id, ...CPU, '--time', '0.1', '--json']).stdout) as Solved;
    expect(single.tasks).toBeUndefined();
    expect(single.objective).toBeGreaterThanOrEqual(resumed.solved.objective);
  });

  it('goes on with every task after all its processes are killed', async () => {
    const machine = site();
    const command = machine.start([...SOLVE, ...CPU, '--slots', '2', '--tasks', '3', '--time', '0.4']);
    const { id, campaign } = await machine.until(({ campaign }) => campaign?.tasks[0]?.best);
    process.kill(-command.child.pid!, 'SIGKILL');
    await command.ended;
    const { best } = await machine.catalogue.detail(id);
    const { solved, tasks } = await machine.result(machine.start(['jobs', 'resume', id, '--json']));
    expect(tasks.map(({ name, state }) => [name, state])).toEqual(campaign!.tasks.map(({ name }) => [name, 'done']));
    expect(cutOf(EDGES, solved.assignment)).toBeGreaterThanOrEqual(best!);
  });

  it('shares out the groups of a covering search, and ends at the known minimum', async () => {
    const machine = site();
    const search = ['cover', 'search', '--axes', '3^5', '--radius', '1', '--seed', '1', '--slots', '2', '--json'];
    const { solved, tasks } = await machine.result(machine.start([...search, ...CPU]));
    expect(tasks.map(({ name }) => name)).toEqual(['groups 1/2, seed 1', 'groups 2/2, seed 2']);
    expect(solved).toMatchObject({ words: 27, standing: 'minimum', stopped: 'bound' });
    expect(hammingCounts(solved.code as number[][], 3)).toHaveLength(243);
  });

  it('deals every group to exactly one share', () => {
    const groupsOf = (share?: object) =>
      armsOf(
        prepare(cell.parse({ axes: [4, 4, 4, 4, 4, 4], radius: 1 }), coveringSettings.parse({ share }), {
          backend: 'cpu',
          device: 0,
        }).scope,
      )
        .filter(({ order }) => order > 1)
        .map(({ family, order }) => `${family.name} ${order}`);
    expect([0, 1, 2].flatMap((index) => groupsOf({ index, count: 3 })).sort()).toEqual(groupsOf().sort());
  });

  it.each([
    [['recalc', 'graph.txt', '--device', 'all'], /runs on one device/],
    [['worker'], /--queue <url>' not specified/],
    [['worker', '--queue', 'redis://:s3cret@'], /A queue is written as/],
    [['devices', '--queue=redis://:s3cret@nowhere.invalid'], /Unknown option/],
  ])('refuses %j, and repeats no password', (args, message) => {
    const { status, stderr } = site().run(args);
    expect(status).not.toBe(0);
    expect(stderr).toMatch(message);
    expect(stderr).not.toContain('s3cret');
  });
});

it('reads lists and ranges of cells', () => {
  expect(spacesIn('2..3^2/3^2/4x5').value).toEqual([
    [2, 2],
    [3, 3],
    [4, 5],
  ]);
  expect(radiiIn('1..2/5').value).toEqual([1, 2, 5]);
  expect(radiiIn('2..1').problem).toMatch(/whole number/);
  expect(spacesIn('2..999999999^2..999999999').problem).toBe('A campaign has at most 256 cells.');
});

it('reads the URL of a queue, and keeps no password in its address', () => {
  expect(queueServerIn('valkeys://ann:p%40ss@[::1]:7000/3')).toEqual({
    ...{ address: 'valkeys://[::1]:7000/3', place: { host: '::1', port: 7000 }, isEncrypted: true, db: 3 },
    ...{ username: 'ann', password: 'p@ss' },
  });
  expect(queueServerIn('redis://pass@host')).toMatchObject({ address: 'redis://host', password: 'pass' });
  const wrong = ['', 'host:6379', 'http://host', 'redis://', 'redis://ann:12/34@host', 'redis://host?password=pass'];
  expect(wrong.filter(queueServerIn)).toEqual([]);
});
