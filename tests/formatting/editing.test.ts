import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { BlockRegisters } from '../../electron/workbook/document/block-registers.ts';
import { sheetView } from '../../electron/workbook/document/sheet-view.ts';
import { findEdge } from '../../electron/workbook/editing/navigation.ts';
import { viewLines } from '../../electron/workbook/formatting/screen.ts';
import { describeSheets } from '../../electron/workbook/inspection.ts';
import { pair } from '../merging/support.ts';
import { sheet } from '../support/sheet.ts';
import { area, format, mergesOf, set, sizesOf, styleOf } from './support.ts';

const merge = (cells: string) => format(cells, { kind: 'merge' });
const hide = (cells: string, hidden = true) => format(cells, { kind: 'hide', axis: 'rows', hidden });

describe('the registers of formats', () => {
  it('hold the latest write to each cell, in whatever order the writes come', () => {
    const [start, count] = [fc.nat(7), fc.integer({ min: 1, max: 6 })];
    const write = fc.record({ row: start, rows: count, column: start, columns: count, lamport: fc.nat(5) });
    const property = fc.property(fc.array(write), (writes) => {
      const registers = new BlockRegisters<number>();
      writes.forEach((block, content) =>
        registers.write(block, { stamp: { lamport: block.lamport, replica: '' }, content }),
      );
      const cells = Array.from({ length: 144 }, (_, at) => [at % 12, Math.floor(at / 12)] as const);
      const latest = cells.map(([x, y]) => {
        const over = writes.filter(
          (w) => w.row <= y && y < w.row + w.rows && w.column <= x && x < w.column + w.columns,
        );
        return over.length > 0 ? writes.indexOf(over.sort((a, b) => a.lamport - b.lamport).at(-1)!) : undefined;
      });
      expect(cells.map(([x, y]) => registers.get(x, y))).toEqual(latest);
    });
    fc.assert(property, { seed: 3, numRuns: 100 });
  });

  it('keep a format of whole rows or columns in a few runs', () => {
    using s = sheet();
    for (const cells of ['2:9', 'C:F', '20:20']) s.run(set(cells, 'bold'));
    expect([...s.workbook.document.snapshot()].filter(({ change }) => change.kind === 'format').length).toBeLessThan(
      10,
    );
    expect(['XFD2', 'C16777216', 'A1'].map((cell) => styleOf(s.workbook.document, cell).bold)).toEqual([
      '1',
      '1',
      undefined,
    ]);
  });
});

describe('two replicas', () => {
  function converged(mine: readonly object[], theirs: readonly object[]) {
    const replicas = pair();
    [mine, theirs].forEach((commands, at) => commands.forEach((command) => replicas[at]!.run({ ...command })));
    replicas[0].catchUpWith(replicas[1]);
    replicas[1].catchUpWith(replicas[0]);
    return replicas;
  }

  it('keep both of two aspects that they set at once, on the same lines', () => {
    const insert = { type: 'insertLines', axis: 'rows', index: 0, count: 1 };
    for (const { document } of converged([set('B2', 'bold'), insert], [set('2:2', 'color', '#ff0000')]))
      expect(styleOf(document, 'B3')).toEqual({ bold: '1', color: '#ff0000' });
  });

  it('agree on the later of two merges that overlap, and the other never comes back', () => {
    const replicas = converged([merge('A1:B2')], [merge('B2:C3')]);
    for (const { document } of replicas) expect(mergesOf(document)).toEqual(['B2:C3']);
    replicas[0].run(merge('C3'));
    expect(mergesOf(replicas[0].document)).toEqual([]);
  });

  it('undo only their own part of a format', () => {
    const [mine] = converged([set('A1:C1', 'fill', '#111111')], [set('B1', 'fill', '#222222')]);
    mine.run({ type: 'undo' });
    expect(['A1', 'B1', 'C1'].map((cell) => styleOf(mine.document, cell).fill)).toEqual([
      undefined,
      '#222222',
      undefined,
    ]);
  });
});

describe('formats and merged areas', () => {
  const look = { bold: '1', fill: '#ffff00' };
  function formatted() {
    const s = sheet({ A1: 1 });
    for (const command of [set('A1:B1', 'bold'), set('A1:B1', 'fill', look.fill), merge('A1:B1')]) s.run(command);
    return s;
  }

  it.each([
    ['a move', (from: object) => ({ type: 'moveCells', row: 2, column: 0, from }), ['A3:B3']],
    ['a copy', (from: object) => ({ type: 'pasteCells', area: area('A3'), from }), ['A1:B1', 'A3:B3']],
    ['a series', () => ({ type: 'extend', area: area('A1:B3'), mode: 'series' }), ['A1:B1', 'A2:B2', 'A3:B3']],
    ['new rows', () => ({ type: 'insertLines', axis: 'rows', index: 1, count: 2 }), ['A1:B1']],
  ])('go along with %s', (_, command, merges) => {
    using s = formatted();
    s.run(command({ sheet: s.id(), area: area('A1:B1') }) as Parameters<typeof s.run>[0]);
    expect([styleOf(s.workbook.document, 'B3'), mergesOf(s.workbook.document)]).toEqual([look, merges]);
  });

  it('are cleared together, and come back with undo', () => {
    using s = formatted();
    s.run(format('A:B', { kind: 'clear' }));
    expect([styleOf(s.workbook.document, 'A1'), mergesOf(s.workbook.document), s.value('A1')]).toEqual([{}, [], 1]);
    s.run({ type: 'undo' });
    expect([styleOf(s.workbook.document, 'B1'), mergesOf(s.workbook.document)]).toEqual([look, ['A1:B1']]);
  });

  it('stop an array from spilling for as long as they are merged', () => {
    using s = sheet({ A1: 1, B1: '=SEQUENCE(A1)' });
    s.run(merge('B2:C2'));
    s.set('A1', 3);
    expect(s.values('B1:B3')).toEqual(['#SPILL!', null, null]);
    s.run(format('B2', { kind: 'unmerge' }));
    expect(s.values('B1:B3')).toEqual([1, 2, 3]);
  });

  it('show in a view that starts past the first cell', () => {
    using s = formatted();
    const { cells, formats } = viewLines(s.workbook, 1, { rows: [0, 7], columns: [1] });
    expect(cells).toMatchObject([{ row: 0, column: 1, text: '1' }]);
    expect(formats!.indexes.map((index) => formats!.styles[index])).toEqual([{ ...look, horizontal: 'center' }, {}]);
  });

  it('are refused if they would lose a value or mean nothing', () => {
    using s = sheet({ B2: 'kept' });
    expect(() => s.run(merge('A1:B2'))).toThrow('Merging A1:B2 would cover filled cells.');
    expect(() => s.run(set('A1', 'color', 'red"/>'))).toThrow('is not a value that the color of a format can have');
    expect(() => s.run(hide('A:A'))).toThrow('That would hide all the rows');
    expect(() => s.run(format('A1', { kind: 'view', hidden: true }))).toThrow('at least one sheet that is not hidden');
  });

  it("replace the neighbour's side of a border", () => {
    using s = sheet();
    s.run(format('A1:B2', { kind: 'borders', edges: 'all', border: 'thick' }));
    s.run(format('B1:B2', { kind: 'borders', edges: 'outside', border: 'thin' }));
    expect(styleOf(s.workbook.document, 'A1')).toEqual({
      borderTop: 'thick',
      borderBottom: 'thick',
      borderLeft: 'thick',
    });
    expect(styleOf(s.workbook.document, 'B1')).toMatchObject({ borderLeft: 'thin', borderBottom: 'thick' });
  });
});

describe('lines', () => {
  it('are passed over by SUBTOTAL, AGGREGATE and Ctrl+Down while they are hidden', () => {
    const totals = { C1: '=SUBTOTAL(9,A1:A4)', D1: '=SUBTOTAL(109,A:A)', E1: '=AGGREGATE(4,5,A1:A4)', F1: '=D1*2' };
    using s = sheet({ A1: 1, A2: 2, A3: 4, A4: 8, ...totals });
    s.run(hide('4:4'));
    expect(s.values('C1:F1')).toEqual([15, 7, 4, 14]);
    expect(findEdge(s.workbook, { sheet: 1, row: 0, column: 0 }, 'down').row).toBe(2);
    s.run(hide('3:3', false));
    expect(s.values('C1:F1')).toEqual([15, 15, 8, 30]);
  });

  it('move the version of the layout only when they change', () => {
    using s = sheet();
    const version = () => describeSheets(s.workbook)[0]!.layoutVersion;
    s.run(hide('2:2'));
    const hidden = version();
    s.run(format('A1', { kind: 'view', gridlines: false }));
    expect([typeof hidden, version()]).toEqual(['number', hidden]);
    s.run({ type: 'insertLines', axis: 'rows', index: 0, count: 1 });
    expect(version()).toBeGreaterThan(hidden!);
  });

  it('grow and shrink with their text, unless they were sized by hand', () => {
    using s = sheet({ 'A1:A2': 'x' });
    s.run(format('2:2', { kind: 'size', axis: 'rows', pixels: 30 }));
    s.run(set('A:A', 'wrap'));
    s.set('A1:A2', 'one\ntwo\nthree');
    expect(sizesOf(s.workbook.document, 'rows').map(({ pixels }) => pixels)).toEqual([3 * 16 + 6, 30]);
    s.set('A1:A2', 'x');
    expect(sizesOf(s.workbook.document, 'rows')).toEqual([{ first: 1, last: 1, pixels: 30 }]);
  });

  it('are fitted to text that is far off the screen', () => {
    using s = sheet({ 'A1:B1': 1, A9000: '0'.repeat(20) + 'x' });
    s.run(format('A:C', { kind: 'fit', axis: 'columns', near: 0 }));
    expect(sizesOf(s.workbook.document, 'columns').map(({ pixels }) => Math.round(pixels / 100))).toEqual([2, 0]);
  });

  it('are frozen too if they are inserted among frozen ones, and a zoom is no step to undo', () => {
    using s = sheet();
    s.run(format('A1', { kind: 'view', frozen: { rows: 2, columns: 1 } }));
    s.run({ type: 'insertLines', axis: 'rows', index: 1, count: 3 });
    s.run(format('A1', { kind: 'zoom', zoom: 2 }));
    expect(sheetView(s.workbook.document, 1).frozen).toEqual({ rows: 5, columns: 1 });
    s.run({ type: 'undo' });
    expect(sheetView(s.workbook.document, 1)).toMatchObject({ frozen: { rows: 2, columns: 1 }, zoom: 2 });
  });
});
