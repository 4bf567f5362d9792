import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { cellName } from '../../electron/api/grid.ts';
import { exportFile, importFile } from '../../electron/workbook/files/transfer.ts';
import { readXlsx } from '../../electron/workbook/files/xlsx/reader.ts';
import { dataTablesOn } from '../../electron/workbook/model/data-tables.ts';
import { Workbook } from '../../electron/workbook/workbook.ts';
import { shell } from '../cli/support.ts';
import { Recording, useScratchFolder } from '../files/recording.ts';
import { CPU, itOnEachBackend } from '../support/backends.ts';
import { describeWithShared, sharedPath } from '../support/shared-data.ts';

const scratch = useScratchFolder();

const tableElements = (path: string) =>
  strFromU8(unzipSync(readFileSync(path))['xl/worksheets/sheet1.xml']!)
    .match(/<f t="dataTable"[^>]*>/g)
    ?.map((element) => element.replace(' ca="1"', ''));

async function open(path: string, compute = CPU) {
  const workbook = new Workbook((await importFile(path)).document, compute);
  workbook.recalculate();
  return workbook;
}

function resultsOf({ model, values }: Workbook) {
  const results: Record<string, unknown> = {};
  for (const { area } of dataTablesOn(model.graph, 1)) {
    for (let row = area.top; row <= area.bottom; row++)
      for (let column = area.left; column <= area.right; column++)
        results[cellName(row, column)] = values.get(1, row, column);
  }
  return results;
}

describeWithShared('data-tables', 'tables that Excel saved', () => {
  const sensitivity = sharedPath('data-tables', 'retirement-sensitivity.xlsx');

  itOnEachBackend("give Excel's results, all in native code", async (compute) => {
    const recording = new Recording();
    await readXlsx(sensitivity, recording);
    using workbook = await open(sensitivity, compute);
    const results = resultsOf(workbook);
    expect(Object.keys(results)).toHaveLength(14 + 14 * 9);
    expect(recording.sheets[0]!.saved).toMatchObject(results);
    expect(workbook.recalculator.trace.steps.flatMap(({ note }) => note ?? []).sort()).toEqual([
      '126 scenarios ran as one batch.',
      '14 scenarios ran as one batch.',
    ]);
  });

  it.each(['sensitivity', 'randomness'])('are written as Excel wrote them: %s', async (name) => {
    const [original, copy] = [sharedPath('data-tables', `retirement-${name}.xlsx`), scratch('copy.xlsx')];
    using workbook = await open(original);
    await exportFile(workbook, copy);
    expect(tableElements(copy)).toEqual(tableElements(original));
    using reopened = await open(copy);
    expect(resultsOf(reopened)).toEqual(resultsOf(workbook));
  });
});

it('is made and updated by recalc --set, through .xlsx and .warp', () => {
  const { cells, run, at } = shell({ 'a.csv': '2,5\n,,1,3' });
  cells('a.csv', '--set', 'B3==A1*B1&"!"', '--set', 'C3:D3==TABLE(A1,)', '--out', 'b.xlsx');
  expect(tableElements(at('b.xlsx'))).toEqual(['<f t="dataTable" ref="C3:D3" dt2D="0" dtr="1" r1="A1"/>']);
  cells('b.xlsx', '--out', 'c.warp');
  expect(cells('c.warp', '--set', 'B1=7')).toMatchObject({ B3: '14!', C3: '7!', D3: '21!' });
  expect(run(['recalc', 'c.warp', '--set', 'D3=1']).stderr).toContain('part of the data table in C3:D3');
});
