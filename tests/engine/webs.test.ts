import { describe, expect, it } from 'vitest';
import { addon } from '../../electron/addon/addon.ts';
import { BenchSheet } from '../../electron/workbook/benchmarks/bench-sheet.ts';
import { irregularWorkload } from '../../electron/workbook/benchmarks/irregular.ts';
import { itOnEachBackend } from '../support/backends.ts';
import { sheet } from '../support/sheet.ts';

const ROWS = 1000;
const LAST = `C${ROWS}`;

/** B holds A1 or A2 plus its row, and C adds up B. Each constant differs, so no two formulas make a group. */
function chains(extra = {}) {
  const cells = { A1: 1, A2: 1 };
  for (let row = 1; row <= ROWS; row++) {
    cells[`B${row}`] = `=$A$${row <= ROWS / 2 ? 1 : 2}+${row}`;
    cells[`C${row}`] = row === 1 ? '=B1' : `=C${row - 1}+B${row}+${row}*0`;
  }
  return sheet({ ...cells, ...extra });
}

const TOTAL = ROWS + (ROWS * (ROWS + 1)) / 2;
const webSizes = (s) => s.workbook.model.graph.webs.map((web) => web.cells);

itOnEachBackend('an irregular sheet gives what plain JavaScript does', (compute) => {
  using bench = new BenchSheet(irregularWorkload(300, 12), compute);
  bench.timeInput(3);
  expect(bench.report.cellsBy[compute.backend]).toBe(3600);
});

describe('a web', () => {
  it('evaluates only the cells that follow from an edit', () => {
    using s = chains();
    expect([webSizes(s), s.value(LAST)]).toEqual([[2 * ROWS], TOTAL]);
    expect(s.set('A2', 3).cellsBy).toEqual({ cuda: 0, cpu: ROWS, reference: 0 });
    expect(s.value(LAST)).toBe(TOTAL + ROWS);
  });

  it('is not run whole for an edit that reaches few cells', () => {
    using s = chains();
    expect(s.set(`B${ROWS - 2}`, 0).cellsBy).toEqual({ cuda: 0, cpu: 0, reference: 3 });
    s.set('A1', 2);
    expect([s.value(`B${ROWS - 2}`), s.value(LAST)]).toEqual([0, TOTAL - (ROWS - 1) + ROWS / 2]);
  });

  it('takes in a formula that is typed into it', () => {
    using s = chains();
    s.set('C10', '=C9+B10+100');
    s.set('A1', 2);
    expect([webSizes(s), s.value(LAST)]).toEqual([[2 * ROWS], TOTAL + 100 + ROWS / 2]);
  });

  it('is split around a formula that it cannot hold', () => {
    using s = chains();
    s.set('C300', '=C299+B300+SINH(0)');
    s.set('A1', 2);
    expect([webSizes(s), s.value(LAST)]).toEqual([[700, 799], TOTAL + ROWS / 2]);
  });

  it('reports a cycle that is made through it, and recovers', () => {
    using s = chains();
    s.set('C1', `=B1+${LAST}`);
    expect([s.value(LAST), s.workbook.recalculator.cycles.list(9).map(({ length }) => length)]).toEqual([
      '#CIRC!',
      [ROWS],
    ]);
    s.run({ type: 'undo' });
    expect([webSizes(s).length, s.value(LAST), s.workbook.recalculator.cycles.list(9)]).toEqual([1, TOTAL, []]);
  });

  it('runs before an OFFSET that turns out to read it', () => {
    using s = chains({ E1: '=OFFSET(D1,A1*0+2,-1)' });
    s.set('A1', 11);
    expect(s.value('E1')).toBe(33 + 1 + 2 + 3);
  });

  it('leaves to the reference the cells that read a text as a number, even if stopped on the way', () => {
    using s = chains();
    s.editor.execute({ type: 'enter', sheet: s.id(), area: { top: 1, left: 0, bottom: 1, right: 0 }, text: "'3" });
    s.workbook.recalculator.run().next();
    s.workbook.recalculate();
    expect(s.value(LAST)).toBe(TOTAL + ROWS);
  });
});

it.each([
  ['an operand too many', { code: Uint8Array.of(1, 0, 1, 0) }, {}, 'an operand is missing'],
  ['a range', { code: Uint8Array.of(1, 0, 0, 0, 24, 1, 0, 0) }, {}, 'an instruction is out of place'],
  ['no such program', {}, { programOfNode: Uint32Array.of(1) }, 'a program is missing'],
  ['too few cells', {}, { cells: Int32Array.of(1, 0, 0) }, 'an operand is missing'],
  ['a cell off the grid', {}, { cells: Int32Array.of(1, 0, 0, 1, 0, -1) }, 'a cell is off the grid'],
])('the addon refuses a web with %s', (_, program, web, message) => {
  const programs = [{ code: Uint8Array.of(1, 0, 0, 0), constants: new Float64Array(), operandCount: 1, ...program }];
  const sound = { programs, programOfNode: Uint32Array.of(0), cells: Int32Array.of(1, 0, 0, 1, 0, 1) };
  expect(() => new (addon().SheetEngine)('cpu', 0, 1).addWeb({ ...sound, ...web })).toThrow(message);
});
