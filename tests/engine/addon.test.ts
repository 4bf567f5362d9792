import { describe, expect, it } from 'vitest';
import { addon } from '../../electron/addon/addon.ts';
import { StripPacker } from '../../electron/addon/strips.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';

const open = () => new (addon().SheetEngine)('cpu', 0, 2);
const pack = (...strips) => new StripPacker().pack(strips);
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
    expect(engine.run(pack(ONE_PLUS_ONE))).toBeUndefined();
    expect([engine.number(1, 0, 9), engine.number(1, 0, 10)]).toEqual([2, null]);
  });

  it.each([
    ['a sheet that cannot be', { sheet: -1 }, 'its cells are off the grid'],
    ['rows inside out', { top: 5, bottom: 4 }, 'its cells are off the grid'],
    ['half an instruction', { code: Uint8Array.of(0, 0) }, 'not packed rightly'],
    ['a missing constant', { constants: new Float64Array() }, 'a constant is missing'],
    ['an empty stack', { code: Uint8Array.of(11, 2, 0, 0) }, 'it overruns its stack'],
    ['a range above the grid', { ranges: Int32Array.of(1, 0, -1, 1, 0, 1, 0, 0, 0, 0) }, 'a range is off the grid'],
  ])('throws for %s', (_, fault, message) => {
    expect(() => open().run(pack({ ...ONE_PLUS_ONE, ...fault }))).toThrow(message);
  });

  it('throws for a buffer that is too small, and once closed', () => {
    const engine = open();
    expect(() => engine.read(1, 0, 1, 0, 9, new Float64Array(19))).toThrow('too few values');
    expect(() => engine.run(pack(ONE_PLUS_ONE).subarray(0, 6))).toThrow('not packed rightly');
    expect(() => engine.run(new Float32Array(8))).toThrow('not a typed array of the right kind');
    expect(() => engine.filledEnd('one', 0)).toThrow('The sheet must be a number.');
    engine.close();
    expect(() => engine.filledEnd(1, 0)).toThrow('closed');
  });

  it('runs each function of the library on any numbers, with the count that it takes and no other', () => {
    const random = new Random(5);
    const engine = open();
    const CALL = 34;
    const accepted = new Set<number>();
    for (let attempt = 0; attempt < 20_000; attempt++) {
      const [which, count] = [random.between(0, 40), random.between(0, 7)];
      const leaves = Array.from({ length: count }, (_, i) => [0, 0, i, 0]);
      const constants = Float64Array.from(leaves, () => random.pick([0, 1, -1, 0.5, 12, 3e9, -3e9, 1e308, -1e308]));
      const code = Uint8Array.from([...leaves.flat(), CALL, count, which, random.between(0, 3)]);
      try {
        engine.run(pack({ ...ONE_PLUS_ONE, code, constants }));
        accepted.add(8 * which + count);
      } catch (error) {
        expect((error as Error).message).toMatch(/^The program is not valid/);
      }
    }
    // CHOOSE takes from two to seven.
    expect(accepted.size).toBe(37 + 6);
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
        random.between(0, 37),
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
        engine.run(pack(strip));
        ran++;
      } catch (error) {
        expect((error as Error).message).toMatch(/^The program is not valid/);
      }
    }
    expect(ran).toBeGreaterThan(1000);
  });
});
