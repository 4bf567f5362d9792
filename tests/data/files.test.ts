/** Filters through .xlsx files. */
import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { filtersOn } from '../../electron/workbook/data/filters.ts';
import { hiddenLines } from '../../electron/workbook/document/hidden-lines.ts';
import { exportFile, importFile } from '../../electron/workbook/files/transfer.ts';
import { Workbook } from '../../electron/workbook/workbook.ts';
import { useScratchFolder } from '../files/recording.ts';
import { relationships, workbookParts, zip } from '../files/xlsx-fixtures.ts';
import { CPU } from '../support/backends.ts';
import { filterBy, rows } from './support.ts';

const scratch = useScratchFolder();

const PARTS = workbookParts('', {
  'xl/worksheets/sheet1.xml': `<worksheet><sheetData><row r="2" hidden="1"/><row r="9" hidden="1"/></sheetData>
    <autoFilter ref="B1:G4">
      <filterColumn colId="0"><filters blank="1"><filter val="R&amp;D"/><dateGroupItem year="2024" month="2" dateTimeGrouping="month"/></filters></filterColumn>
      <filterColumn colId="1"><customFilters and="1"><customFilter operator="greaterThan" val="5"/><customFilter operator="notEqual" val=" "/></customFilters></filterColumn>
      <filterColumn colId="2"><top10 top="0" percent="1" val="20" filterVal="3"/></filterColumn>
      <filterColumn colId="3"><colorFilter dxfId="0"/></filterColumn>
      <filterColumn colId="4"><customFilters/></filterColumn>
      <filterColumn colId="99"><top10 val="1"/></filterColumn>
    </autoFilter>
    <customSheetViews><customSheetView><autoFilter ref="A1:A2"/></customSheetView></customSheetViews></worksheet>`,
  'xl/worksheets/_rels/sheet1.xml.rels': relationships(['table', '../tables/one.xml']),
  'xl/tables/one.xml': `<table displayName="One" ref="A20:A22"><autoFilter ref="A20:A22"><filterColumn colId="0">
    <dynamicFilter type="belowAverage" val="2"/></filterColumn></autoFilter><tableColumns><tableColumn name="n"/></tableColumns></table>`,
});

async function filtersIn(path: string) {
  const { document, notes } = await importFile(path);
  const [sheet] = document.sheetNames.keys();
  const filters = filtersOn(document, sheet!).map(({ key, area, conditions }) => [
    key,
    area,
    Object.fromEntries(conditions),
  ]);
  return { document, notes, filters, filtered: [...hiddenLines(document, sheet!, 'rows', 'filter').runs(0, 99, true)] };
}

describe('filters in .xlsx', () => {
  it('come in with their conditions and hidden rows, and go out again', async () => {
    const first = await filtersIn(scratch('filters.xlsx', zip(PARTS)));
    const tests = [
      { operator: '>', text: '5' },
      { operator: '<>', text: '' },
    ];
    expect(first.filters).toEqual([
      [
        'range',
        areaNamed('B1:G4'),
        {
          1: { kind: 'values', texts: ['', 'R&D'], periods: ['2024-02'], except: false },
          2: { kind: 'tests', tests, needsAll: true },
          3: { kind: 'top', count: 20, lowest: true, percent: true },
        },
      ],
      ['table one', areaNamed('A20:A22'), { 0: { kind: 'average', above: false } }],
    ]);
    expect([first.filtered, first.notes.join()]).toEqual([[[1, 1]], expect.stringContaining('filters by colour')]);

    using workbook = new Workbook(first.document, CPU);
    await exportFile(workbook, scratch('again.xlsx'));
    expect(await filtersIn(scratch('again.xlsx'))).toMatchObject({ filters: first.filters, filtered: [[1, 1]] });
  });

  it('are spelled as Excel reads them', async () => {
    using s = rows('Who|When', 'Al|2024-01-01', 'Bo|2024-03-01');
    s.run({ type: 'addFilter', area: areaNamed('A1:B3') });
    filterBy(s, 'A', { kind: 'values', texts: ['al'], except: true });
    filterBy(s, 'B', { kind: 'tests', tests: [{ operator: '>=', text: '2024-02-01' }], needsAll: false });
    await exportFile(s.workbook, scratch('out.xlsx'));
    const parts = unzipSync(readFileSync(scratch('out.xlsx')));
    expect(strFromU8(parts['xl/worksheets/sheet1.xml']!)).toContain(
      '<autoFilter ref="A1:B3"><filterColumn colId="0"><filters><filter val="Bo"/></filters></filterColumn>' +
        '<filterColumn colId="1"><customFilters><customFilter operator="greaterThanOrEqual" val="45323"/></customFilters>',
    );
    expect(strFromU8(parts['xl/workbook.xml']!)).toContain('hidden="1">Sheet1!$A$1:$B$3<');
  });
});
