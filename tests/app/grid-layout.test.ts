import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { USUAL_LAYOUT } from '../../electron/api/formatting.ts';
import { MAX_COLUMNS, MAX_ROWS, areaName, cellName, parseAreaName, parseCellName } from '../../electron/api/grid.ts';
import { LineSet } from '../../electron/api/line-set.ts';
import { wrapText } from '../../electron/api/text-layout.ts';
import { contrast, darkFill, lightInk } from '../../renderer/sheet/grid/dark-colors.ts';
import { SWATCHES } from '../../renderer/sheet/formatting/swatches.ts';
import { Geometry } from '../../renderer/sheet/model/geometry.ts';
import { Layout } from '../../renderer/sheet/model/layout.ts';
import { Lines } from '../../renderer/sheet/model/lines.ts';
import { areaAt, type Direction } from '../../renderer/sheet/model/selection.ts';

const area = (name: string) => parseAreaName(name)!;
const hiding = (...lines: number[]) => LineSet.build(64, (add) => lines.forEach((line) => add(line, line)));
const usual = { rows: new Lines(MAX_ROWS, 20), columns: new Lines(MAX_COLUMNS, 100) };
const size = { width: 1000, height: 700 };

describe('lines', () => {
  it('lie where adding up their sizes puts them', () => {
    const line = fc.record({ pixels: fc.option(fc.integer({ min: 1, max: 50 })), hidden: fc.boolean() });
    const property = fc.property(fc.array(line, { maxLength: 40 }), (given) => {
      const runs = given.flatMap(({ pixels }, at) => (pixels ? { first: at, last: at, pixels } : []));
      const lines = new Lines(64, 20, runs, hiding(...given.flatMap(({ hidden }, at) => (hidden ? at : []))));
      const pixels = given.flatMap((each, at) => Array<number>(each.hidden ? 0 : (each.pixels ?? 20)).fill(at));
      expect(pixels.map((_, offset) => lines.at(offset))).toEqual(pixels);
      expect(given.map((_, at) => lines.start(at))).toEqual(
        given.map((_, at) => pixels.filter((each) => each < at).length),
      );
    });
    fc.assert(property, { seed: 7, numRuns: 60 });
  });

  it('are exact to the pixel in the last cell of the sheet', () => {
    const layout = new Layout(usual, { x: Infinity, y: Infinity }, size, 0);
    const last = { row: MAX_ROWS - 1, column: MAX_COLUMNS - 1 };
    expect(layout.rect(areaAt(last))).toEqual({ x: 900, y: 680, width: 100, height: 20 });
    expect(layout.cellAt({ x: 900, y: 680 })).toEqual(last);
    expect(layout.cellAt({ x: 899, y: 679 })).toEqual({ row: last.row - 1, column: last.column - 1 });
  });
});

describe('frozen panes', () => {
  const layout = new Layout(usual, { x: 300, y: 1000 }, size, 0, { rows: 2, columns: 1 });
  const { x, y } = layout.body;

  it('keep their lines in place, with the scrolled ones after them', () => {
    expect(layout.cellAt({ x: x + 99, y: y + 39 })).toEqual(parseCellName('A2'));
    expect(layout.cellAt({ x: x + 100, y: y + 40 })).toEqual(parseCellName('E53'));
    expect(layout.shown(area('C10'))).toBeUndefined();
    expect(layout.shown(area('A10:A53'))).toEqual({ x, y: y + 40, width: 100, height: 20 });
  });

  it('scroll a line out from under them, and never for one of their own', () => {
    expect([1, 2, 10].map((row) => layout.rows.scrollToShow(row))).toEqual([1000, 0, 160]);
  });

  it('give way in a window that they would fill', () => {
    expect(new Layout(usual, { x: 0, y: 1000 }, size, 0, { rows: 40, columns: 0 }).visible.top).toBe(50);
  });
});

describe('moving and selecting', () => {
  const merged = new Geometry({ ...USUAL_LAYOUT, merges: [area('B2:C3'), area('D3:D5')] });

  function tour(geometry: Geometry, within: string, direction: Direction, lines = usual): string {
    let cell = parseCellName('B2')!;
    const visited = Array.from({ length: 4 }, () => (cell = geometry.stepWithin(lines, area(within), cell, direction)));
    return visited.map(({ row, column }) => cellName(row, column)).join(' ');
  }

  it('visits every cell of a selection with Enter and Tab, and comes round again', () => {
    expect(tour(Geometry.USUAL, 'B2:C3', 'down')).toBe('B3 C2 C3 B2');
    expect(tour(Geometry.USUAL, 'B2:C3', 'right')).toBe('C2 B3 C3 B2');
    expect(tour(Geometry.USUAL, 'B2:C3', 'up')).toBe('C3 C2 B3 B2');
  });

  it('passes over hidden and covered cells', () => {
    const lines = { ...usual, rows: new Lines(MAX_ROWS, 20, [], hiding(3)) };
    expect(tour(merged, 'B2:C5', 'down', lines)).toBe('B5 C5 B2 B5');
    expect(merged.step(lines, parseCellName('C2')!, 'down')).toEqual(parseCellName('C5'));
  });

  it('grows a selection until it cuts no merged area', () => {
    expect(areaName(merged.widened(area('C2:D2')))).toBe('B2:D5');
  });
});

it('wraps text at spaces, hyphens and line ends, and inside a word only if it must', () => {
  const wrap = (text: string) => wrapText(text, 7, (piece) => piece.length);
  expect(wrap('net pay for year-end\n\nx')).toEqual(['net pay', 'for', 'year-', 'end', '', 'x']);
  expect(wrap('a 0123456789')).toEqual(['a 01234', '56789']);
});

it('keeps every colour of text readable on every fill in the dark theme', () => {
  const fills = SWATCHES.map(({ color }) => darkFill(color, '#101216'));
  const ratios = fills.flatMap((fill) => SWATCHES.map(({ color }) => contrast(lightInk(color, fill), fill)));
  expect(Math.min(...ratios)).toBeGreaterThanOrEqual(4.5);
  expect(darkFill('#ffffff', '#101216')).toBe('#101216');
});
