import { readFileSync } from 'node:fs';
import ExcelJS from 'exceljs';
import { unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { DEFAULT_COLUMN_WIDTH, styleKey } from '../../electron/api/formatting.ts';
import { MAX_COLUMNS, WHOLE_SHEET, cellName } from '../../electron/api/grid.ts';
import type { Document } from '../../electron/workbook/document/document.ts';
import { formatsIn, lineSizes } from '../../electron/workbook/document/formats.ts';
import { sheetView } from '../../electron/workbook/document/sheet-view.ts';
import { exportFile, importFile } from '../../electron/workbook/files/transfer.ts';
import { EXCEL_ROWS } from '../../electron/workbook/files/xlsx/excel.ts';
import { sheetLayout } from '../../electron/workbook/formatting/sheet-layout.ts';
import { StyleList, StyleSweep } from '../../electron/workbook/formatting/style-sweep.ts';
import { Workbook } from '../../electron/workbook/workbook.ts';
import { useScratchFolder } from '../files/recording.ts';
import { SHEET, workbookParts, zip } from '../files/xlsx-fixtures.ts';
import { CPU } from '../support/backends.ts';
import { describeWithShared, sharedFiles, sharedPath } from '../support/shared-data.ts';
import { sheet } from '../support/sheet.ts';
import { format, mergesOf, set, sizesOf, styleOf } from './support.ts';

const scratch = useScratchFolder();

const STYLES = `<styleSheet>
  <fonts>
    <font><sz val="10"/><name val="Arial"/><color theme="1"/></font>
    <font><b/><i val="0"/><u/><sz val="11"/><name val="Calibri"/><color indexed="10"/></font>
  </fonts>
  <fills>
    <fill><patternFill patternType="none"/></fill>
    <fill><patternFill patternType="solid"><fgColor theme="4" tint="0.79998168889431442"/></patternFill></fill>
    <fill><patternFill patternType="solid"><fgColor theme="0" tint="-0.14999847407452621"/></patternFill></fill>
  </fills>
  <borders><border/><border diagonalUp="1"><left style="none"/><bottom style="double"><color rgb="FF00B050"/></bottom></border></borders>
  <cellStyleXfs><xf/><xf fontId="1" borderId="1"/></cellStyleXfs>
  <cellXfs>
    <xf/><xf fillId="1"/><xf fillId="2" numFmtId="9"/>
    <xf xfId="1"><alignment horizontal="right" vertical="bottom" indent="2" textRotation="135"/></xf>
  </cellXfs>
</styleSheet>`;

const open = (worksheet: string) =>
  importFile(
    scratch(
      'in.xlsx',
      zip(workbookParts('', { [SHEET]: `<worksheet>${worksheet}</worksheet>`, 'xl/styles.xml': STYLES })),
    ),
  );

describe('reading the formatting of an .xlsx', () => {
  it('lays the styles of cells over those of rows, columns and the sheet', async () => {
    const { document, notes } = await open(`<cols><col min="2" max="3" width="10" style="1"/></cols><sheetData>
      <row r="2" s="2" customFormat="1"><c r="C2"/></row><row r="3" s="2"><c r="A3" s="3"/><c r="B3" s="99"/></row></sheetData>`);
    // Excel shows these two tints as DCE6F1 and D9D9D9, and may round a channel the other way.
    const fills = ['A1', 'B1', 'B2', 'XFD2', 'C2', 'D3', 'B3'].map((cell) => styleOf(document, cell).fill?.slice(0, 6));
    expect(fills).toEqual([undefined, '#dce6f', '#d9d9d', '#d9d9d', undefined, undefined, undefined]);
    expect(styleOf(document, 'Z99')).toEqual({ font: 'Arial', size: '10' });
    expect(styleOf(document, 'A3')).toEqual({
      bold: '1',
      underline: 'single',
      color: '#ff0000',
      borderBottom: 'double #00b050',
      horizontal: 'right',
      indent: '2',
      rotation: '-45',
    });
    expect(notes).toEqual(['These were left out: diagonal borders.']);
  });

  it('takes the view, the heights and the merges, and passes over what makes no sense', async () => {
    const { document } = await open(`<sheetViews><sheetView showGridLines="0" zoomScale="9000">
      <pane xSplit="1" ySplit="2" state="frozen"/></sheetView></sheetViews>
      <sheetData><row r="1" ht="30"/><row r="2" ht="-4"/><row r="3" ht="tall"/></sheetData>
      <mergeCells><mergeCell ref="A1:B2"/><mergeCell ref="B2:C3"/><mergeCell ref="D4"/><mergeCell ref="?"/></mergeCells>`);
    expect(sheetView(document, 1)).toEqual({
      frozen: { rows: 2, columns: 1 },
      zoom: 4,
      gridlines: false,
      hidden: false,
    });
    expect([sizesOf(document, 'rows'), mergesOf(document)]).toEqual([[{ first: 0, last: 0, pixels: 48 }], ['A1:B2']]);
  });

  it('makes one change of each stripe, however many cells it has', async () => {
    const cells = (row: number) =>
      Array.from({ length: 30 }, (_, at) => `<c r="${cellName(row, at)}" s="${row % 2}"/>`);
    const rows = Array.from({ length: 100 }, (_, row) => `<row>${cells(row).join('')}</row>`);
    const { operation } = await open(`<sheetData>${rows.join('')}</sheetData>`);
    expect(operation.changes.filter((change) => change.kind === 'format' && change.aspect === 'fill')).toHaveLength(50);
  });
});

describe('writing it', () => {
  it('gives another reader the same, and spells out no whole line', async () => {
    using s = sheet({ B2: 1 });
    const commands = [
      set('B:B', 'bold'),
      set('5:5', 'fill', '#ffcc00'),
      set('B2', 'font', 'A <"Font">'),
      format('D7', { kind: 'borders', edges: 'top', border: 'dashed #112233' }),
      format('B2:C3', { kind: 'merge' }),
      format('9:9', { kind: 'size', axis: 'rows', pixels: 48 }),
      format('F:F', { kind: 'hide', axis: 'columns', hidden: true }),
      format('A1', { kind: 'view', frozen: { rows: 1, columns: 0 }, gridlines: false }),
    ];
    for (const command of commands) s.run(command);
    await exportFile(s.workbook, scratch('out.xlsx'));

    const other = (await new ExcelJS.Workbook().xlsx.readFile(scratch('out.xlsx'))).worksheets[0]!;
    const yellow = { fgColor: { argb: 'FFFFCC00' } };
    expect(other.getCell('B2')).toMatchObject({ font: { bold: true, name: 'A <"Font">' }, isMerged: true });
    expect(other.getCell('B5')).toMatchObject({ font: { bold: true }, fill: yellow });
    expect(other.getCell('D7').border.top).toEqual({ style: 'dashed', color: { argb: 'FF112233' } });
    expect([other.getRow(5).fill, other.getColumn(2).font]).toMatchObject([yellow, { bold: true }]);
    expect([other.getRow(9).height, other.getColumn(6).hidden]).toEqual([30, true]);
    expect(other.views).toMatchObject([{ state: 'frozen', ySplit: 1, showGridLines: false }]);
    expect(unzipSync(readFileSync(scratch('out.xlsx')))[SHEET]!.length).toBeLessThan(2000);
  });

  it('refuses at once a format that would take billions of cells', async () => {
    using s = sheet();
    s.run(set('A1:XFC1000000', 'bold'));
    await expect(exportFile(s.workbook, scratch('out.xlsx'))).rejects.toThrow('format whole rows or columns');
  });
});

/** In a form that does not depend on how it was cut into runs. */
function lookOf(document: Document, sheet: number) {
  const list = new StyleList();
  const sweep = new StyleSweep([...formatsIn(document, sheet, WHOLE_SHEET)], 0, MAX_COLUMNS - 1, list.indexOf);
  const rows: [row: number, styles: string][] = [];
  for (let row = 0; row < EXCEL_ROWS; row = sweep.nextChange) {
    sweep.moveTo(row);
    const starts = sweep.bands.filter(({ index }, at) => index !== sweep.bands[at - 1]?.index);
    const styles = starts.map(({ left, index }) => `${left} ${styleKey(list.styles[index]!)}`).join();
    if (styles !== rows.at(-1)?.[1]) rows.push([row, styles]);
  }
  const sizes = (axis: 'rows' | 'columns', usual: number) => {
    const all = new Uint16Array(MAX_COLUMNS).fill(usual);
    for (const { first, last, pixels } of lineSizes(document, sheet, axis))
      all.fill(Math.round(pixels), first, last + 1);
    return Buffer.from(all.buffer).toString('latin1');
  };
  const { hiddenRows, hiddenColumns, merges } = sheetLayout(document, sheet);
  const [heights, widths] = [sizes('rows', 24), sizes('columns', DEFAULT_COLUMN_WIDTH)];
  return { rows, heights, widths, hiddenRows, hiddenColumns, merges, view: sheetView(document, sheet) };
}

describeWithShared('workbooks', 'workbooks saved by Excel', () => {
  it('look the same after they are written and read again', async () => {
    const looks = (document: Document) => Array.from(document.sheetNames.keys(), (sheet) => lookOf(document, sheet));
    for (const file of sharedFiles('workbooks/*/*.xlsx')) {
      const { document } = await importFile(sharedPath(file));
      // With no recalculation the cells of formulas are written as blanks, which must keep their formats too.
      using workbook = new Workbook(document, CPU);
      await exportFile(workbook, scratch('copy.xlsx'));
      expect.soft(looks((await importFile(scratch('copy.xlsx'))).document), file).toEqual(looks(document));
    }
  });
});
