import { setImmediate as nextTurn } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { MAX_COLUMNS, MAX_ROWS, cellName, parseAreaName, parseCellName } from '../../electron/api/grid.ts';
import { shorterForms } from '../../renderer/sheet/grid/fit-number.ts';
import { playBack } from '../../renderer/sheet/model/early-keys.ts';
import { InputQueue } from '../../renderer/sheet/model/input-queue.ts';
import { Columns, DEFAULT_COLUMN_WIDTH, Layout, ROW_HEIGHT } from '../../renderer/sheet/model/layout.ts';
import { areaAt, stepWithin, type Direction } from '../../renderer/sheet/model/selection.ts';

describe('the input queue', () => {
  it('runs steps at once until one has to wait, and keeps their order through a failure', async () => {
    const log: unknown[] = [];
    const queue = new InputQueue((error) => log.push(error));
    const answer = Promise.withResolvers<never>();
    queue.run(() => log.push('move'));
    queue.run(() => answer.promise);
    queue.run(() => log.push('type'));
    expect(log).toEqual(['move']);

    answer.reject('refused');
    await nextTurn();
    expect(log).toEqual(['move', 'refused', 'type']);
    expect(queue.idle).toBe(true);
  });
});

describe('keys that outrun F2', () => {
  it('edit the text as they would have', () => {
    expect(playBack('100', ['Backspace', '5', 'Home', '=', 'ArrowRight', 'Delete'])).toEqual({
      before: '=1',
      after: '5',
    });
    expect(playBack('a😀', ['ArrowLeft', 'b', 'End', 'Backspace'])).toEqual({ before: 'ab', after: '' });
  });
});

describe('Enter and Tab inside a selection', () => {
  function tour(direction: Direction): string[] {
    let cell = parseCellName('B2')!;
    return Array.from({ length: 4 }, () => {
      cell = stepWithin(parseAreaName('B2:C3')!, cell, direction);
      return cellName(cell.row, cell.column);
    });
  }

  it('visit every cell and come round again', () => {
    expect(tour('down')).toEqual(['B3', 'C2', 'C3', 'B2']);
    expect(tour('right')).toEqual(['C2', 'B3', 'C3', 'B2']);
    expect(tour('up')).toEqual(['C3', 'C2', 'B3', 'B2']);
  });
});

describe('the layout', () => {
  const columns = new Columns([{ left: 1, right: 2, pixels: 30 }]);

  it('finds columns of mixed widths', () => {
    const offsets = [-1, 0, 29, 30, 60].map((offset) => DEFAULT_COLUMN_WIDTH + offset);
    expect(offsets.map((offset) => columns.at(offset))).toEqual([0, 1, 1, 2, 3]);
  });

  it('is exact to the pixel in the last cell of the sheet', () => {
    const scroll = { x: columns.start(MAX_COLUMNS) - 500, y: MAX_ROWS * ROW_HEIGHT - 500 };
    const layout = new Layout(columns, scroll, { width: 1000, height: 700 }, 0);
    const last = { row: MAX_ROWS - 1, column: MAX_COLUMNS - 1 };
    const { x, y } = layout.rect(areaAt(last));
    expect(layout.cellAt({ x, y })).toEqual(last);
    expect(layout.cellAt({ x: x - 1, y: y - 1 })).toEqual({ row: last.row - 1, column: last.column - 1 });
    expect(layout.visible).toMatchObject({ bottom: last.row, right: last.column });
  });
});

describe('a General number in a narrow column', () => {
  it.each([
    [1234.56789, 6, '1234.6'],
    [1234.56789, 4, '1235'],
    [123456789, 7, '1.2E+08'],
    [-0.000123456, 8, '-0.00012'],
    [0.004, 4, undefined],
    [1e100, 6, '1E+100'],
  ])('%d in %d characters is %s', (value, room, expected) => {
    expect(shorterForms(value).find((form) => form.length <= room)).toBe(expected);
  });
});
