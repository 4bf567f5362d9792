/** Self-tests of the GPU's resident worker: its ring, its monitor and its working set. */
import { Caching, RigAction } from '../../addon/sheet-engine.ts';
import { cellArea } from '../../api/grid.ts';
import { messageOf } from '../../api/refusal.ts';
import { settleBackend } from '../../devices/inventory.ts';
import { Author } from '../authoring.ts';
import { createDocument } from '../creation.ts';
import { describeSheets } from '../inspection.ts';
import { Random } from '../numeric/random.ts';
import { Reference, checkRig, pour } from './floods.ts';
import { Pair } from './parity.ts';
import { NO_GPU, withRig } from './rig.ts';
import type { SelfTest } from './self-test.ts';

const RING_SLOTS = 1024;
const MOST_BATCHED_UPDATES = 128;

function demand(condition: boolean, fault: string): void {
  if (!condition) throw new Error(fault);
}

/** Long stretches have no batch, which waits for the worker, so that the ring fills. */
function randomCommands(count: number, random: Random): Int32Array {
  const commands = new Int32Array(2 * count);
  const mishaps = [RigAction.Shutdown, RigAction.RetireEarly, RigAction.Die];
  for (let i = 0; i < count; i++) {
    const isSettled = i % 10_000 < 5000;
    if (i % 20_000 === 19_999) commands[2 * i] = RigAction.Pause;
    else if (isSettled && random.chance(0.003)) commands[2 * i] = random.pick(mishaps);
    else if (isSettled && random.chance(0.02))
      commands.set([RigAction.SyncBatch, random.between(1, MOST_BATCHED_UPDATES)], 2 * i);
    else if (random.chance(0.1)) commands[2 * i] = RigAction.NoOp;
    else commands.set([RigAction.EditCells, 1], 2 * i);
  }
  return commands;
}

/** With as many cells as commands, most updates win, so that a lost one shows. */
export const randomCommandsCheck =
  (count: number): SelfTest =>
  (compute) =>
    withRig(compute, count, (rig) => {
      const random = new Random(count);
      const commands = randomCommands(count, random);
      const updateCount = commands.reduce((sum, field, at) => sum + (at % 2) * field, 0);
      const reference = new Reference();
      const updates = pour({ count: updateCount, cells: count, busyCells: 64, times: 1000 }, random, reference.take);
      const fullest = rig.play(commands, updates.records);
      checkRig(rig, count, reference.winnerAt);
      const { sent, processed, launches, deaths } = rig.workerCounts();
      demand(sent === processed, `${sent} commands were sent and ${processed} processed`);
      demand(fullest === RING_SLOTS, `the ring held ${fullest} commands at its fullest`);
      demand(deaths > 0, 'the worker never died');
      return `${sent} commands with ${updateCount} updates, through a full ring, ${launches} launches and ${deaths} deaths`;
    });

export const stallCheck: SelfTest = (compute) =>
  withRig(compute, 1, (rig) => {
    const started = performance.now();
    try {
      rig.play(Int32Array.of(RigAction.Stall, 0, RigAction.NoOp, 0), new Float64Array());
    } catch (error) {
      if (!messageOf(error).includes('stalled')) throw error;
      return `the monitor reported it after ${Math.round(performance.now() - started)} ms`;
    }
    throw new Error('the monitor did not notice the stall');
  });

const ROWS = 3000;
const FORMULAS = {
  C: '=B1*$A$1',
  D: '=IF(C1>50,EXP(-C1/100),C1+C2)',
  E: '=SUM(D1:D9)+VLOOKUP(MOD(INT(B1),500),$H$1:$I$500,2,0)',
  F: '=E1&""=""',
  G: '=SUM(E$1:E1)*0+1',
};

function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** Edits a few cells at a time, with each way of caching and with the worker's own choice. */
export const workingSetCheck: SelfTest = (compute) => {
  if (settleBackend(compute).backend === 'cpu') return NO_GPU;
  const { document } = createDocument('Sheet1', (transaction, sheet) => {
    const author = new Author(transaction, sheet);
    author.type('A1', '1.5');
    author.data(`B1:B${ROWS}`, (row) => (row * 37) % 100);
    author.data('H1:H500', (row) => (row * 7) % 500);
    author.data('I1:I500', (row) => row / 8);
    for (const [column, text] of Object.entries(FORMULAS))
      author.type(`${column}1:${column}${column === 'G' ? 40 : ROWS}`, text);
    author.type('K1', '=SUM(E:E)+MAX(C:D)');
  });
  using pair = new Pair(document, compute, 'auto');
  pair.compare('At first');
  const { engine } = pair.trial.values;
  const sheet = describeSheets(pair.reference)[0]!.id;
  const random = new Random(ROWS);

  let cells = 0;
  for (const [name, caching] of [...Object.entries(Caching), ['its own choice', undefined] as const]) {
    engine.tune(true, caching);
    const before = cells;
    for (let round = 0; round < 12; round++) {
      const near = random.between(0, round % 3 === 0 ? 30 : ROWS - 20);
      for (let edit = random.pick([1, 1, 2, 5]); edit > 0; edit--) {
        const text = random.pick([String(random.between(0, 9999) / 100), String(round), '', 'text']);
        pair.execute({ type: 'enter', sheet, area: cellArea(near + random.between(0, 15), 1), text });
      }
      pair.compare(`With ${name}, round ${round}`);
      for (const step of pair.trial.recalculator.trace.steps) cells += step.evaluator === 'worker' ? step.cells : 0;
    }
    demand(cells > before, `no cell ran in the worker with ${name}`);
    pause(100);
    demand(!engine.gpuStatus().worker.resident, 'the worker is still on the GPU after 100 ms with nothing to do');
  }
  const { sent, launches } = engine.gpuStatus().worker;
  return `${cells} cells in the worker, by ${sent} commands and ${launches} launches`;
};
