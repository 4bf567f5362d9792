/** What the formula language keeps in a workbook, through .xlsx and .warp files. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import type { Document } from '../../electron/workbook/document/document.ts';
import { exportFile, importFile } from '../../electron/workbook/files/transfer.ts';
import { inputAt, viewCells } from '../../electron/workbook/inspection.ts';
import { WarpFile } from '../../electron/workbook/storage/warp-file.ts';
import { Workbook } from '../../electron/workbook/workbook.ts';
import { useScratchFolder } from '../files/recording.ts';
import { relationships, workbookParts, zip } from '../files/xlsx-fixtures.ts';
import { createWarp, editWarp, tamper } from '../storage/support.ts';

const scratch = useScratchFolder();

const text = (cell: string, value: string) => `<c r="${cell}" t="inlineStr"><is><t>${value}</t></is></c>`;
const formula = (cell: string, written: string, saved = 0, attributes = '') =>
  `<c r="${cell}"><f${attributes}>${written}</f><v>${saved}</v></c>`;

const PARTS = workbookParts(
  `<row>${text('A1', 'Net\nprice')}${text('B1', 'Gross')}${formula('D1', 'D1/2+1')}${formula('E1', 'Twice(B2)')}</row>
  <row><c r="A2"><v>10</v></c>${formula('B2', 'Prices[[#This Row],[Net\nprice]]*1.5')}
    ${formula('D2', 'SUM(Data:More!A2)')}${formula('E2', '_xlfn.LET(_xlpm.x,RAND(),_xlpm.x&lt;1)')}</row>
  <row r="4">${formula('A4', '[1]Rates!A1*A2', 70, ' t="shared" si="0" ref="A4:B4"')}${formula('B4', '', 80, ' t="shared" si="0"')}
    ${formula('C4', 'A4+B4')}${formula('D4', 'doubled', 9)}${formula('E4', "'[1]Old rates'!A1:A2", 5, ' t="array" ref="E4:E5"')}</row>
  <row r="5"><c r="E5"><v>6</v></c></row>`,
  {
    'xl/workbook.xml': `<workbook><sheets><sheet name="Data" r:id="rId1"/><sheet name="More" r:id="rId2"/></sheets>
      <externalReferences><externalReference r:id="rId3"/></externalReferences><definedNames>
      <definedName name="doubled">2*far</definedName><definedName name="far">[1]!Base</definedName>
      <definedName name="Twice">_xlfn.LAMBDA(_xlpm.x,_xlop.by,_xlpm.x*IF(_xlfn.ISOMITTED(_xlpm.by),2,_xlpm.by))</definedName>
      </definedNames><calcPr iterate="1" iterateCount="3"/></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships(
      ['worksheet', 'worksheets/sheet1.xml'],
      ['worksheet', 'worksheets/sheet2.xml'],
      ['externalLink', 'externalLinks/link.xml'],
    ),
    'xl/worksheets/sheet2.xml': '<worksheet><sheetData><row r="2"><c r="A2"><v>3</v></c></row></sheetData></worksheet>',
    'xl/worksheets/_rels/sheet1.xml.rels': relationships(['table', '../tables/prices.xml']),
    'xl/tables/prices.xml': `<table displayName="Prices" ref="A1:B2"><tableColumns><tableColumn name="Net_x000a_price"/>
      <tableColumn name="Gross"/></tableColumns><tableStyleInfo name="TableStyleLight1"/></table>`,
    'xl/externalLinks/link.xml': `<externalLink><externalBook r:id="rId1"><sheetNames><sheetName val="Rates"/>
      <sheetName val="Old rates"/></sheetNames><definedNames><definedName name="Base"/></definedNames></externalBook></externalLink>`,
    'xl/externalLinks/_rels/link.xml.rels': relationships(['externalLinkPath', 'rates%202024.xlsx']),
  },
);

const imported = (parts = PARTS) => importFile(scratch('book.xlsx', zip(parts)));

function calculated(document: Document) {
  const workbook = new Workbook(document, { backend: 'cpu', device: 0 });
  workbook.recalculate();
  return workbook;
}

/** Row after row, with a star on those that are marked as external. */
const shown = (workbook: Workbook, area = 'A1:E5') =>
  viewCells(workbook, workbook.document.findSheet('Data')!, areaNamed(area))
    .sort((a, b) => a.row - b.row || a.column - b.column)
    .map((cell) => cell.text + (cell.external ? '*' : ''));

function expectWhole(document: Document) {
  using workbook = calculated(document);
  expect(shown(workbook)).toEqual([
    ...['Net\nprice', 'Gross', '1.75', '30', '10', '15', '13', 'TRUE'],
    ...['70*', '80*', '150', '9*', '5*', '6'],
  ]);
  expect(inputAt(document, { sheet: document.findSheet('Data')!, row: 3, column: 1 })).toBe('=[1]Rates!B1*B2');
  expect(document.links).toEqual([{ path: 'rates%202024.xlsx', sheets: ['Rates', 'Old rates'], names: ['Base'] }]);
  expect(document.tables.get('prices')?.style).toBe('TableStyleLight1');
}

describe('tables, runs of sheets, lambdas, other workbooks and iteration', () => {
  it('are read from an .xlsx, with a note of the saved values', async () => {
    const { document, notes } = await imported();
    expectWhole(document);
    expect(notes).toEqual([
      'Formulas that refer to other workbooks or to pivot tables keep their saved values and do not recalculate: Data!A4, Data!B4, Data!D4 and Data!E4.',
    ]);
  });

  it('keep what was read from a pivot table too', async () => {
    const parts = workbookParts(
      `<row>${formula('A1', 'GETPIVOTDATA("Sales",$D$1)', 21)}${formula('B1', 'A1*2')}</row>`,
    );
    const { document, notes } = await importFile(scratch('pivot.xlsx', zip(parts)));
    using workbook = new Workbook(document, { backend: 'cpu', device: 0 });
    workbook.recalculate();
    expect(viewCells(workbook, document.findSheet('Data')!, areaNamed('A1:B1'))).toMatchObject([
      { text: '21', external: true },
      { text: '42' },
    ]);
    expect(notes).toEqual([expect.stringContaining('pivot tables keep their saved values')]);
  });

  it('are written to an .xlsx as Excel spells them', async () => {
    using book = editWarp(createWarp(scratch('edited.warp'), await imported()));
    book.enter('B2', '=[@[Net\nprice]]*1.5');
    book.enter('G1', '=BYROW(A2:B2,SUM)');
    book.workbook.recalculate();
    await exportFile(book.workbook, scratch('copy.xlsx'));
    expectWhole((await importFile(scratch('copy.xlsx'))).document);
    const parts = unzipSync(readFileSync(scratch('copy.xlsx')));
    expect(strFromU8(parts['xl/worksheets/sheet1.xml']!)).toMatch(
      />_xlfn.BYROW\(A2:B2,_xleta.SUM\).*<f>Prices\[\[#This Row\],\[Net/s,
    );
    expect(strFromU8(parts['xl/workbook.xml']!)).toContain('_xlfn.LAMBDA(_xlpm.x,_xlop.by,');
    expect(strFromU8(parts['xl/tables/table1.xml']!)).toContain('name="Net_x000a_price"');
  });

  it('are kept in a .warp, which takes format 2 only for them', async () => {
    const path = createWarp(scratch('book.warp'), await imported());
    {
      using file = WarpFile.open(path);
      expectWhole(file.document);
    }
    const plain = createWarp(scratch('plain.warp'));
    const formatAfter = (input: string) => {
      {
        using book = editWarp(plain);
        book.enter('B1', input);
      }
      return tamper(plain, 'PRAGMA user_version')[0]!.user_version;
    };
    expect([formatAfter('=SUM(A1)'), formatAfter('=SUM(Sheet1:Sheet1!A1)')]).toEqual([1, 2]);
  });

  it('are read from a .warp as the first release of format 2 wrote it', () => {
    using file = WarpFile.openCopy(join(import.meta.dirname, '..', 'storage', 'fixtures', 'version-2.warp'));
    expectWhole(file.document);
  });

  it('refuse a table with no range', async () => {
    await expect(imported({ ...PARTS, 'xl/tables/prices.xml': '<table name="Prices"/>' })).rejects.toThrow(
      'a table has no name or no range',
    );
  });
});
