import { expect, it } from 'vitest';
import { cellName, parseAreaName } from '../../electron/api/grid.ts';
import { useScratchFolder } from '../files/recording.ts';
import { describeWithShared, sharedFiles, sharedPath } from '../support/shared-data.ts';
import { compareWithExcel } from './comparison.ts';
import { KNOWN_DIFFERENCES } from './known-differences.ts';

const LEAST_SHARE_OF_CELLS = 0.995;
const LEAST_MEAN_OF_FILES = 0.99;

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
  const scratch = useScratchFolder();
  const scores: { equal: number; compared: number; setAside: number }[] = [];

  it.for(files)('%s', async (file) => {
    const { compared, setAside, differences, disparity, lostInRoundTrip } = await compareWithExcel(
      sharedPath('workbooks', `${file}.xlsx`),
      scratch('copy.xlsx'),
    );
    scores.push({ equal: compared - differences.size, compared, setAside });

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
    expect(lostInRoundTrip, 'saved as .xlsx and opened again').toEqual([]);
    expect(compared, 'formulas').toBeGreaterThan(0);
  });

  it('agrees with Excel in 99.5% of the cells, and in 99% of those of the mean file', ({ skip }) => {
    skip(scores.length < files.length, 'not every file was run');
    const total = (term: (score: (typeof scores)[number]) => number) =>
      scores.reduce((sum, score) => sum + term(score), 0);
    const tally = {
      equal: total(({ equal }) => equal),
      compared: total(({ compared }) => compared),
      setAside: total(({ setAside }) => setAside),
      meanOfFiles: total(({ equal, compared }) => equal / compared) / scores.length,
      filesInFull: total(({ equal, compared }) => Number(equal === compared)),
    };
    console.info('Formulas of the corpus:', tally);
    expect(tally.equal / tally.compared).toBeGreaterThanOrEqual(LEAST_SHARE_OF_CELLS);
    expect(tally.meanOfFiles).toBeGreaterThanOrEqual(LEAST_MEAN_OF_FILES);
  });

  it('lists known differences only for files that exist', () => {
    expect(files).toEqual(expect.arrayContaining(KNOWN_DIFFERENCES.flatMap(({ cells }) => Object.keys(cells))));
  });
});
