/** The campaign's logic, with simulated slots and no clock. */
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { Dispatcher } from '../../electron/cluster/dispatcher.ts';
import type { Division } from '../../electron/cluster/division.ts';
import { byGroups } from '../../electron/cluster/kinds/groups.ts';
import { bySeeds } from '../../electron/cluster/kinds/seeds.ts';
import { Ledger, isOpen } from '../../electron/cluster/ledger.ts';
import { VERSION, type Order, type Report } from '../../electron/cluster/protocol.ts';
import { Roster } from '../../electron/cluster/roster.ts';
import { COVERING_JOBS } from '../../electron/covering/job.ts';
import { ISING_JOBS } from '../../electron/ising/job.ts';
import { finish } from '../../electron/platform/work.ts';

const NAMES = ['ash', 'birch', 'cedar'];
const plan = { backend: 'cpu', cpuReason: null, facts: {} } as const;

const triangle = bySeeds(ISING_JOBS.parse(Buffer.from('3 3\n1 2 1\n2 3 1\n1 3 1\n'), 'triangle', {}), {}).division;
const CUBE = { axes: [2, 2, 2], radius: 1 };
const cube = byGroups(COVERING_JOBS.parse(new Uint8Array(), '', CUBE), CUBE).division;
const code = (...words: number[]) => new Uint8Array(Float64Array.from(words).buffer);
const cut = { objective: 2, solution: Uint8Array.of(0, 1, 1), plan };

function campaign(division: Division, tasks: number) {
  const ledger = new Ledger('max', { seconds: null, extended: false });
  ledger.growTo(tasks);
  const roster = new Roster('auto');
  roster.update(NAMES.map((id) => ({ id, worker: id, device: 'CPU', backend: 'cpu', version: VERSION })));
  const orderFor = (index: number) => ({ name: `task ${index}`, state: ledger.tasks[index]!.state }) as Order;
  const dispatcher = new Dispatcher(ledger, roster, division, orderFor);
  function turn(reports: unknown[] = []) {
    dispatcher.hear(reports, 1000);
    finish(dispatcher.digest());
    dispatcher.offer(() => 0);
  }
  turn();
  return { ledger, roster, dispatcher, turn };
}

it.each([
  [triangle, { ...cut, objective: 3 }, 'it claims the objective 3, and scores 2'],
  [triangle, { ...cut, solution: Uint8Array.of(0, 1) }, 'it has 2 values for 3 variables'],
  [triangle, { ...cut, solution: Uint8Array.of(0, 1, 2) }, 'it has a value that no variable can take'],
  [triangle, { ...cut, solution: '011' }, 'its best solution is malformed'],
  [triangle, undefined, 'it ends with no solution'],
  [cube, { plan, objective: 2, solution: code(0, 6) }, 'it is no covering'],
  [cube, { plan, objective: 1, solution: code(0, 7) }, 'its size is not the 1 that it claims'],
  [cube, { plan, objective: 2, solution: code(0, 8) }, 'its words are not different points of the space, in order'],
])('refuses a wrong result, names its worker, and gives the task to another (%#)', (division, best, objection) => {
  const { ledger, roster, dispatcher, turn } = campaign(division, 1);
  const saved = { state: Uint8Array.of(9), seconds: 1, fraction: 1, counters: { updates: 5 } };
  const end = { how: 'finished', stopped: 'time' };
  const answer = (slot: string, best: unknown) =>
    turn([{ ticket: [...dispatcher.board.keys()][0], slot, activity: 'searching', best, saved, end }]);
  answer('ash', best);
  expect(roster.notices.at(-1)!.text).toBe(`The result of worker ash for task 0 is refused: ${objection}.`);

  const sound = division === cube ? { plan, objective: 2, solution: code(0, 7) } : cut;
  answer('ash', sound);
  expect([ledger.leader, ledger.tasks[0]!.state]).toEqual([undefined, undefined]);
  answer('birch', sound);
  expect(ledger.leader).toMatchObject({ worker: 'birch', stopped: 'time', best: { objective: 2 } });
});

it('gives up on a task that keeps failing, even if it always falls to the same worker', () => {
  const { ledger, dispatcher, turn } = campaign(triangle, 1);
  const end = { how: 'failed', reason: 'It does not fit.' };
  for (let tries = 0; tries < 10; tries++) {
    turn([...dispatcher.board.keys()].map((ticket) => ({ ticket, slot: 'ash', activity: 'preparing', end })));
  }
  expect(ledger.tasks[0]!.fault).toBe('Worker ash failed at task 0. It does not fit.');
});

it('does not take a slot that has gone silent to be searching', () => {
  const { dispatcher, turn } = campaign(triangle, 1);
  turn([{ ticket: 1, slot: 'ash', activity: 'searching' }]);
  expect(dispatcher.isSearching).toBe(true);
  turn();
  expect([dispatcher.held.length, dispatcher.isSearching]).toEqual([1, false]);
});

it('counts the work of each task once, whatever is lost, repeated, late or killed', () => {
  const [TASKS, STEPS] = [5, 6];
  const mishap = fc.constantFrom('none', 'none', 'lose', 'repeat', 'hang', 'kill', 'twin', 'rotate');
  const property = fc.property(fc.array(mishap, { minLength: 20, maxLength: 120 }), (mishaps) => {
    const { ledger, dispatcher, turn } = campaign(triangle, TASKS);
    const shifts = new Map<string, { ticket: number; first: number; done: number; hangs: number }>();

    function work(slot: string, mishap: string | undefined): Report[] {
      const { board } = dispatcher;
      const isTaken = (ticket: number) => mishap !== 'twin' && shifts.values().some((shift) => shift.ticket === ticket);
      const offer = [...board].find(([ticket, { holder }]) => holder === null && !isTaken(ticket));
      const first = offer?.[1].order.state?.[0] ?? 0;
      if (offer && !shifts.has(slot)) shifts.set(slot, { ticket: offer[0], first, done: first, hangs: 0 });
      const shift = shifts.get(slot);
      if (mishap === 'rotate') dispatcher.rotate(0);
      if (mishap === 'kill') shifts.delete(slot);
      if (shift && mishap === 'hang') shift.hangs = 8;
      if (!shift || shift.hangs-- > 0) return [];

      const done = (shift.done = Math.min(STEPS, shift.done + 1));
      const saved = {
        state: Uint8Array.of(done),
        seconds: done - shift.first,
        fraction: 0,
        counters: { updates: done },
      };
      const holder = board.get(shift.ticket)?.holder;
      const isRecalled = holder !== null && holder !== slot;
      const end = done === STEPS ? ({ how: 'finished', stopped: 'time' } as const) : ({ how: 'left' } as const);
      const hasEnded = done === STEPS || isRecalled;
      if (hasEnded) shifts.delete(slot);
      const report: Report = {
        ticket: shift.ticket,
        slot,
        activity: 'searching',
        best: cut,
        saved,
        ...(hasEnded && { end }),
      };
      return mishap === 'lose' ? [] : mishap === 'repeat' ? [report, report] : [report];
    }

    for (let round = 0; round < 2000 && ledger.tasks.some(isOpen); round++) {
      turn(NAMES.flatMap((slot, index) => work(slot, mishaps[NAMES.length * round + index])));
    }
    expect(ledger.tasks.map(({ stopped, seconds }) => [stopped, seconds])).toEqual(Array(TASKS).fill(['time', STEPS]));
    expect(ledger.totals(['updates'])).toEqual({ updates: TASKS * STEPS });
  });
  fc.assert(property, { seed: 10, numRuns: 200 });
});
