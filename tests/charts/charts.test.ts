import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { ChartLook, ChartType } from '../../electron/api/charts.ts';
import { areaName } from '../../electron/api/grid.ts';
import { finish } from '../../electron/platform/work.ts';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { describeCharts } from '../../electron/workbook/charts/charts.ts';
import { plotChart } from '../../electron/workbook/charts/plot.ts';
import { sheet, type TestSheet } from '../support/sheet.ts';

const FRAME = { x: 0, y: 0, width: 400, height: 240 };
const SALES = {
  A1: 'Month',
  A2: 'Jan',
  A3: 'Feb',
  A4: 'Mar',
  B1: 'Tea',
  B2: 10,
  B3: 40,
  B4: 20,
  C1: 'Jam',
  'C2:C4': 0,
};

function chart(s: TestSheet, type: ChartType, area: string, look: Partial<ChartLook> = {}) {
  const first = s.workbook.document.findSheet('Sheet1')!;
  const anchor = { row: 1, column: 5 };
  s.run({
    type: 'addChart',
    area: areaNamed(area),
    anchor,
    look: { type, title: '', bins: null, frame: FRAME, ...look },
  });
  const all = () => describeCharts(s.workbook.document, first);
  const { key } = all().at(-1)!;
  const plot = () => finish(plotChart(s.workbook, first, key))!;
  const marks = () => plot().series[0]!.marks as unknown as Record<string, never[]>;
  const ranges = () => [all().at(-1)!.values, all().at(-1)!.across].map((range) => range && areaName(range.area));
  return { key, all, plot, marks, ranges };
}

const column = (values: readonly number[]) => Object.fromEntries(values.map((value, i) => [`A${i + 1}`, value]));
const labels = (ticks: readonly { label: string }[]) => ticks.map(({ label }) => label);
/** Each as its x, its y and its index. */
const spelt = (points: readonly number[][]) => points.map((point) => point.join(' '));

describe('a line chart', () => {
  it('takes the list around a cell, with its headings and labels', () => {
    using s = sheet(SALES);
    const { plot, marks } = chart(s, 'line', 'B3');
    expect(plot().series.map(({ name }) => name)).toEqual(['Tea', 'Jam']);
    expect(labels(plot().x)).toEqual(['Jan', 'Feb', 'Mar']);
    expect(labels(plot().y)).toEqual(['0', '10', '20', '30', '40']);
    expect(marks().lines!.map(spelt)).toEqual([['0 0.25 0', '0.5 1 1', '1 0.5 2']]);
  });

  it('takes years for its axis, but not figures that merely rise', () => {
    using s = sheet({ 'A1:A9': '=2020+ROW()', 'B1:C9': '=ROW()^2' });
    expect(chart(s, 'line', 'A1:B9').ranges()).toEqual(['B1:B9', 'A1:A9']);
    expect(chart(s, 'line', 'B1:C9').ranges()).toEqual(['B1:C9', null]);
  });

  it('runs along rows that are longer than the columns', () => {
    using s = sheet({ A1: 'Tea', 'B1:E1': '=COLUMN()', A2: 'Jam', 'B2:E2': '=COLUMN()^2', D1: 9 });
    const { plot } = chart(s, 'line', 'A1:E2');
    expect([plot().series.map(({ name }) => name), plot().span]).toEqual([['Tea', 'Jam'], '2 to 25']);
  });

  it('follows recalculation, breaks at what is no number, and leaves out hidden rows', () => {
    using s = sheet({ B1: 1, 'A1:A5': '=ROW()*$B$1' });
    const { plot, marks } = chart(s, 'line', 'A1:A5');
    s.set('B1', 3);
    s.set('A3', '=1/0');
    const indexes = () => marks().lines!.map((line: number[][]) => line.map(([, , index]) => index).join());
    expect([plot().span, indexes()]).toEqual(['3 to 15', ['0,1', '3,4']]);
    s.workbook.transact((edit) => edit.hideLines(s.workbook.document.findSheet('Sheet1')!, 'rows', 2, 3, 'hand', true));
    expect(indexes()).toEqual(['0,1,4']);
  });

  it('keeps a lone spike among a million points, in a few points for each pixel', () => {
    using s = sheet({ 'A1:A1000000': 0, A654321: 8, A77: -2 });
    const { plot, marks } = chart(s, 'line', 'A1:A16777216');
    const points: number[][] = marks().lines!.flat();
    expect(plot().count).toBe(1_000_000);
    expect(points.length).toBeLessThanOrEqual(4 * FRAME.width);
    expect(spelt(points.filter(([, y]) => y !== 0.2))).toEqual(['0.0001 0 76', '0.6543 1 654320']);
  });
});

describe('a scatter chart', () => {
  it('pairs the first column with the others, and skips a row that lacks either', () => {
    using s = sheet({ A1: 0, A2: 3, A4: 6, B1: 50, B2: 0, B3: 20, B4: 10 });
    expect(spelt(chart(s, 'scatter', 'A1:B4').marks().dots!)).toEqual(['0 1 0', '0.5 0 1', '1 0.2 3']);
  });

  it('shows a crowd by its density, with an outlier still in it', () => {
    using s = sheet({ 'A1:B100000': 0, A5: 6, B5: 5 });
    expect(chart(s, 'scatter', 'A1:B100000').marks().cloud).toEqual({
      columns: 133,
      rows: 80,
      shades: [
        { density: 1 / 6, runs: [[132, 79, 1]] },
        { density: 1, runs: [[0, 0, 1]] },
      ],
    });
  });
});

describe('a histogram', () => {
  const bars = ({ marks }: ReturnType<typeof chart>) =>
    Object.fromEntries(marks().bars!.map(({ label, count }) => [label, count]));

  it('puts a value on an edge in the bin that it begins', () => {
    using s = sheet(column([0.1, 0.2, 0.3, 0.3, 0.39]));
    expect(bars(chart(s, 'histogram', 'A1:A5'))).toEqual({
      '0.1 to under 0.2': 1,
      '0.2 to under 0.3': 1,
      '0.3 to under 0.4': 3,
    });
  });

  it('takes a chosen number of bins, the last of which holds the greatest value', () => {
    using s = sheet(column([0, 1, 5, 10]));
    expect(bars(chart(s, 'histogram', 'A1:A4', { bins: 2 }))).toEqual({ '0 to under 5': 2, '5 to 10': 2 });
  });
});

describe('any chart', () => {
  it('places any numbers inside its box', () => {
    const numbers = fc.array(fc.double({ noNaN: true, noDefaultInfinity: true }), { minLength: 1, maxLength: 4 });
    const types = fc.constantFrom('line', 'scatter', 'histogram');
    const property = fc.property(numbers, types, fc.option(fc.integer({ min: 1, max: 9 })), (values, type, bins) => {
      using s = sheet(column(values));
      const { x, y, series } = chart(s, type, `A1:A${values.length}`, { bins }).plot();
      const { marks } = series[0]!;
      const points = marks.kind === 'lines' ? marks.lines.flat() : marks.kind === 'dots' ? marks.dots : [];
      const bars = marks.kind === 'bars' ? marks.bars : [];
      const places = [
        ...[...x, ...y].map(({ at }) => at),
        ...points.flatMap(([x, y]) => [x, y]),
        ...bars.flatMap(({ from, to, height }) => [from, to, height]),
      ];
      expect(places.filter((place) => !(place > -1e-4 && place < 1 + 1e-4))).toEqual([]);
      expect(bars.reduce((sum, { count }) => sum + count, points.length)).toBe(values.length);
    });
    fc.assert(property, { seed: 7, numRuns: 400 });
  });

  it('follows inserted lines, outlives its own, and comes back by undo', () => {
    using s = sheet(SALES);
    const { key, all, plot, ranges } = chart(s, 'line', 'A1:C4');
    s.run({ type: 'insertLines', axis: 'rows', index: 2, count: 2 });
    s.run({ type: 'deleteLines', axis: 'columns', index: 4, count: 3 });
    expect([ranges(), all()[0]!.anchor]).toEqual([['B1:C6', 'A1:A6'], { row: 1, column: 4 }]);
    s.run({ type: 'deleteLines', axis: 'columns', index: 1, count: 2 });
    expect([ranges(), plot().count]).toEqual([[null, 'A1:A6'], 0]);
    s.run({ type: 'deleteChart', key });
    expect(all()).toEqual([]);
    s.run({ type: 'undo' });
    s.run({ type: 'undo' });
    expect(plot().count).toBe(6);
  });

  it('is refused for blanks, too many series, or an axis of two columns', () => {
    using s = sheet({ 'A1:L20': 1 });
    expect(() => chart(s, 'line', 'P30')).toThrow('Select the cells to chart first.');
    expect(() => chart(s, 'line', 'A1:L20')).toThrow('A chart shows up to 10 series, and these cells have 12 columns.');
    const { key } = chart(s, 'line', 'A1:A20');
    const across = { sheet: s.id(), area: areaNamed('B1:C20') };
    expect(() => s.run({ type: 'changeChart', key, across })).toThrow('takes one column or one row');
  });
});
