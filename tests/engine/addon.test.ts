import { describe, expect, it } from 'vitest';
import { addon } from '../../electron/addon/addon.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';

const open = () => new (addon().SheetEngine)('cpu', 0, 2);
const ONE_PLUS_ONE = {
  sheet: 1,
  column: 0,
  top: 0,
  bottom: 9,
  code: Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 0, 11, 2, 0, 0),
  constants: Float64Array.of(1),
  ranges: new Int32Array(),
};

describe('the addon', () => {
  it('runs a program', () => {
    const engine = open();
    expect(engine.run([ONE_PLUS_ONE]).completed).toBe(1);
    expect([engine.number(1, 0, 9), engine.number(1, 0, 10)]).toEqual([2, null]);
  });

  it.each([
    ['a sheet that is text', { sheet: 'one' }, 'The sheet must be a number.'],
    ['rows inside out', { top: 5, bottom: 4 }, 'The last row must be a whole number from 5'],
    ['the wrong kind of array', { constants: Float32Array.of(1) }, 'not a typed array of the right kind'],
    ['a missing constant', { constants: new Float64Array() }, 'a constant is missing'],
    ['an empty stack', { code: Uint8Array.of(11, 2, 0, 0) }, 'it overruns its stack'],
    ['a range above the grid', { ranges: Int32Array.of(1, 0, -1, 1, 0, 1, 0, 0, 0, 0) }, 'a range is off the grid'],
  ])('throws for %s', (_, fault, message) => {
    expect(() => open().run([{ ...ONE_PLUS_ONE, ...fault } as never])).toThrow(message);
  });

  it('throws for a buffer that is too small, and once closed', () => {
    const engine = open();
    expect(() => engine.read(1, 0, 1, 0, 9, new Float64Array(19))).toThrow('too few values');
    engine.close();
    expect(() => engine.filledEnd(1, 0)).toThrow('closed');
  });

  it('runs or refuses random programs, and survives them all', () => {
    const random = new Random(11);
    const engine = open();
    engine.write(
      1,
      1,
      0,
      599,
      Float64Array.from({ length: 600 }, (_, row) => row % 7),
    );
    const range = () => [
      1,
      random.between(0, 1),
      random.between(0, 300),
      random.between(0, 1),
      random.between(0, 600),
      random.between(0, 1),
      1,
      0,
      random.between(1, 2),
      0,
    ];
    let ran = 0;
    for (let attempt = 0; attempt < 30_000; attempt++) {
      const leaves = Array.from({ length: random.between(0, 2) }, () => [
        random.between(0, 1),
        0,
        random.between(0, 1),
        0,
      ]);
      const code = Uint8Array.from([
        ...leaves.flat(),
        random.between(0, 32),
        leaves.length,
        random.between(0, 3),
        random.between(0, 3),
      ]);
      const strip = {
        ...ONE_PLUS_ONE,
        code,
        constants: Float64Array.of(random.pick([2, -1e300, 1e300, 10]), 3),
        ranges: Int32Array.from([range(), range(), range()].flat()),
      };
      try {
        engine.run([strip]);
        ran++;
      } catch (error) {
        expect((error as Error).message).toMatch(/^The program is not valid/);
      }
    }
    expect(ran).toBeGreaterThan(1000);
  });
});
