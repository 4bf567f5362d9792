import { afterAll, expect, it } from 'vitest';
import { cellName, parseAreaName } from '../../electron/api/grid.ts';
import { describeWithShared, sharedFiles, sharedPath } from '../support/shared-data.ts';
import { compareWithExcel } from './comparison.ts';
import { KNOWN_DIFFERENCES } from './known-differences.ts';

/** These use nothing that we lack. */
const SUPPORTED_IN_FULL = /^(?:finmodel|xlcalculator)\//;

function* cellsOf(areaName: string): Generator<string> {
  const { top, left, bottom, right } = parseAreaName(areaName)!;
  for (let row = top; row <= bottom; row++)
    for (let column = left; column <= right; column++) yield cellName(row, column);
}

const knownDifferencesIn = (file: string): string[] =>
  KNOWN_DIFFERENCES.flatMap(({ cells }) => Object.entries(cells[file] ?? {})).flatMap(([sheet, areas]) =>
    areas.split(/\s+/).flatMap((area) => [...cellsOf(area)].map((cell) => `${sheet}!${cell}`)),
  );

describeWithShared('workbooks', 'recalculating workbooks saved by Excel', () => {
  const files = sharedFiles('workbooks/*/*.xlsx').map((path) => path.slice('workbooks/'.length, -'.xlsx'.length));
  const tally = { files: 0, filesInFull: 0, equal: 0, different: 0, unsupported: 0 };

  afterAll(() => console.info('Formulas of the corpus:', tally));

  it.for(files)('%s', async (file) => {
    const { compared, missing, differences, disparity } = await compareWithExcel(
      sharedPath('workbooks', `${file}.xlsx`),
    );
    tally.files++;
    tally.filesInFull += missing.length + differences.size === 0 ? 1 : 0;
    tally.equal += compared - differences.size;
    tally.different += differences.size;
    tally.unsupported += missing.length;

    const known = knownDifferencesIn(file);
    const unexplained = [...differences].filter(([cell]) => !known.includes(cell));
    expect(
      unexplained.map((parts) => parts.join(' ')),
      'new differences from Excel',
    ).toEqual([]);
    expect(
      known.filter((cell) => !differences.has(cell)),
      'known differences that are gone',
    ).toEqual([]);
    expect(disparity, 'the fast path against the reference').toBeUndefined();
    expect(compared + missing.length, 'formulas').toBeGreaterThan(0);
    if (SUPPORTED_IN_FULL.test(file)) expect([...missing, ...known]).toEqual([]);
  });

  it('lists known differences only for files that exist', () => {
    expect(files).toEqual(expect.arrayContaining(KNOWN_DIFFERENCES.flatMap(({ cells }) => Object.keys(cells))));
  });
});
