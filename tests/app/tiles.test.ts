import { setImmediate as nextTurn } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { MAX_COLUMNS, MAX_ROWS, WHOLE_SHEET, contains, type Area } from '../../electron/api/grid.ts';
import { LineSet } from '../../electron/api/line-set.ts';
import type { ShownLines, View, ViewCell } from '../../electron/api/workbook.ts';
import { TileCache } from '../../renderer/sheet/model/tiles.ts';

const sheet = 's';
const plane = { sheet, hidden: { rows: LineSet.EMPTY, columns: LineSet.EMPTY } };
const range = (first: number, last: number) => Array.from({ length: last - first + 1 }, (_, index) => first + index);
const screenAt = (top: number, left = 0): Area => ({ top, left, bottom: top + 29, right: left + 9 });

/** A sheet in which the first column of any view shows the revision at which it was read. */
function setUp() {
  const engine = { revision: 1, failing: false, asked: [] as Area[] };
  const viewOf = (
    area: Area,
    lines: ShownLines = { rows: range(area.top, area.bottom), columns: range(area.left, area.right) },
  ): View => {
    const cells = lines.rows.map((row): ViewCell => ({
      row,
      column: area.left,
      kind: 'text',
      text: `r${engine.revision}`,
    }));
    return { sheet, area, lines, revision: engine.revision, cells };
  };
  const tiles = new TileCache(
    async ({ area, lines }) => {
      engine.asked.push(area);
      if (engine.failing) throw new Error('gone');
      return viewOf(area, lines);
    },
    () => {},
  );
  const show = (area: Area) => tiles.show({ ...plane, areas: [area] }, engine.revision);
  return { engine, tiles, show, viewOf };
}

describe('the tile cache', () => {
  it('reads the screen in one request, and then the screens around it', async () => {
    const { engine, tiles, show } = setUp();
    show(screenAt(1000));
    await nextTurn();
    expect(contains(engine.asked[0]!, screenAt(1000))).toBe(true);
    for (const area of [screenAt(910), screenAt(1090), screenAt(1000, 10)]) {
      expect(tiles.covers({ ...plane, areas: [area] })).toBe(true);
    }
  });

  it('skips the places that a drag has already left', async () => {
    const { engine, show } = setUp();
    for (const top of [0, 100_000, 200_000, 300_000]) show(screenAt(top));
    await nextTurn();
    expect(engine.asked.filter(({ top }) => top > 0 && top < 290_000)).toEqual([]);
  });

  it("shows an edit's view at once, and never an old value from off the screen", async () => {
    const { engine, tiles, show, viewOf } = setUp();
    show(screenAt(0));
    await nextTurn();

    engine.revision++;
    show(screenAt(0));
    tiles.absorb(plane, viewOf(screenAt(0)));
    expect(tiles.cell(plane, 0, 0)?.text).toBe('r2');
    expect(tiles.covers({ ...plane, areas: [screenAt(64)] })).toBe(false);
    await nextTurn();
    expect([31, 64].map((row) => tiles.cell(plane, row, 0)?.text)).toEqual(['r2', 'r2']);
  });

  it('blanks the cells that a newer view leaves out', async () => {
    const { tiles, show, viewOf } = setUp();
    show(screenAt(0));
    await nextTurn();
    tiles.absorb(plane, { ...viewOf({ top: 1, left: 0, bottom: 1, right: 3 }), cells: [] });
    expect([0, 1, 2].map((row) => tiles.cell(plane, row, 0)?.text)).toEqual(['r1', undefined, 'r1']);
  });

  it('reads only the rows that show, however far apart a filter leaves them', async () => {
    const { engine, tiles } = setUp();
    const rows = LineSet.build(5_000_000, (add) =>
      range(0, 499).forEach((i) => add(10_000 * i + 1, 10_000 * i + 9999)),
    );
    const filtered = { sheet, hidden: { ...plane.hidden, rows } };
    tiles.show({ ...filtered, areas: [{ ...screenAt(0), bottom: 290_000 }] }, 1);
    await nextTurn();
    expect([280_000, 280_001].map((row) => tiles.cell(filtered, row, 0)?.text)).toEqual(['r1', undefined]);
    expect(engine.asked.length).toBeLessThan(10);
  });

  it('stays inside the sheet at its far corner', async () => {
    const { engine, show } = setUp();
    show(screenAt(MAX_ROWS - 30, MAX_COLUMNS - 10));
    await nextTurn();
    expect(engine.asked.length).toBeGreaterThan(1);
    expect(engine.asked.filter((area) => !contains(WHOLE_SHEET, area))).toEqual([]);
  });

  it('forgets what was seen long ago', async () => {
    const { tiles, show } = setUp();
    for (let top = 0; top < 100_000; top += 1000) {
      show(screenAt(top));
      await nextTurn();
    }
    expect(tiles.covers({ ...plane, areas: [screenAt(0)] })).toBe(false);
    expect(tiles.covers({ ...plane, areas: [screenAt(98_000)] })).toBe(true);
  });

  it('drops an answer about the workbook before', async () => {
    const { tiles, show } = setUp();
    show(screenAt(0));
    tiles.reset();
    await nextTurn();
    expect(tiles.cell(plane, 0, 0)).toBeUndefined();
  });

  it('does not hammer an engine that fails', async () => {
    const { engine, show } = setUp();
    engine.failing = true;
    show(screenAt(0));
    await nextTurn();
    expect(engine.asked).toHaveLength(1);
  });
});
