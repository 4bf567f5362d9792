/** Files as released versions wrote them. Add one for each new format, and never write an old one again. */
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { labelOf } from '../../electron/api/checkpoints.ts';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { viewCells } from '../../electron/workbook/inspection.ts';
import { temporaryFolder } from '../app/support/temporary.ts';
import { openBook } from '../history/support.ts';
import { contentsAt, contentsOf, editWarp, tamper } from './support.ts';

const DATA = {
  ...{ A1: '1.5', A2: '10', A3: '2.5', A4: '-1e+300', A5: 'Tea', A6: 'TEA', A7: 'nul\0 \ud800 😀', A9: 'TRUE' },
  ...{ A10: 'FALSE', B1: '#NULL!', B3: '#DIV/0!', B4: '#VALUE!', B5: '#REF!', B6: '#NAME?', B7: '#NUM!', B8: '#N/A' },
  ...{ B9: '#GETTING_DATA', B10: '#SPILL!', B11: '#CALC!', B12: '#CIRC!', C1: '1905-01-01' },
  ...{ D1: '=SUM($A$1:A1)', D2: '=SUM($A$1:A2)', D3: '=SUM($A$1:A3)', E1: '=COUNT(C:C)+COUNT($10:$10)' },
  ...{ E2: '#N/A', E3: 'text', E4: 'TRUE', G1: '=#REF!', XFD16777216: '7' },
};
/** One formula of each array mode, one with names, and one whose sheet was deleted. */
const MODEL = {
  A1: '=Data!A1:A3*2',
  B1: '=Data!$A$1:$A$3*2',
  C1: '=Data!$A$1:$A$3*4',
  E1: '=first+local',
  F1: '=#REF!',
};

describe('format 1', () => {
  it.each(['snapshot', 'log'])('opens whole from its %s, and takes new edits', (source) => {
    const path = join(temporaryFolder(), 'book.warp');
    copyFileSync(join(import.meta.dirname, 'fixtures', 'version-1.warp'), path);
    tamper(path, source === 'log' ? 'DELETE FROM snapshot' : 'DELETE FROM log WHERE id = 1');
    {
      using book = editWarp(path);
      const { workbook } = book;
      expect(contentsOf(workbook.document)).toEqual({
        sheets: [
          {
            name: 'Data',
            cells: DATA,
            formats: { C1: 'yyyy-mm-dd', C2: 'yyyy-mm-dd', D1: 'yyyy-mm-dd', D2: 'yyyy-mm-dd' },
            widths: [{ left: 0, right: 1, pixels: 120 }],
          },
          { name: 'Model', cells: MODEL, formats: {}, widths: [] },
        ],
        names: ['first=Data!$A$1', 'local=Data!$A$3'],
        dates1904: true,
      });
      workbook.recalculate();
      const shown = viewCells(workbook, workbook.document.findSheet('Model')!, areaNamed('A1:F9'));
      expect(shown.map(({ text }) => text)).toEqual(['3', '3', '20', '5', '6', '6', '4', '#REF!']);
      book.enter('H1', 'new');
    }
    expect(contentsAt(path).sheets[0]!.cells).toEqual({ ...DATA, H1: 'new' });
  });
});

describe('two copies that each made a Table1 and a Rate, and were merged', () => {
  it.each([
    [3, ['=SUM(Table1[Price])*Rate', '=SUM(Table1[Price])*Rate'], ['40', '40']],
    [4, ['=SUM(Table1[Price])*Rate', '=SUM(Table1_2[Price])*Rate_2'], ['10', '40']],
  ])('open with the values that format %i gave them', (format, inputs, values) => {
    const path = join(temporaryFolder(), 'book.warp');
    copyFileSync(join(import.meta.dirname, 'fixtures', `version-${format}-names.warp`), path);
    using book = editWarp(path);
    const { workbook } = book;
    workbook.recalculate();
    expect(contentsOf(workbook.document).sheets[0]!.cells).toMatchObject({ H1: inputs[0], H2: inputs[1] });
    const shown = viewCells(workbook, workbook.document.findSheet('Sheet1')!, areaNamed('H1:H2'));
    expect(shown.map(({ text }) => text)).toEqual(values);
  });
});

describe('format 3', () => {
  it('opens whole: batches, items, a conflict, checkpoints and receipts', async () => {
    const path = join(temporaryFolder(), 'book.warp');
    copyFileSync(join(import.meta.dirname, 'fixtures', 'version-3.warp'), path);
    const book = await openBook(path);
    const { sheets, conflicts, file, basis } = await book.state();
    expect([conflicts, sheets]).toMatchObject([
      1,
      [
        {
          charts: [{ look: { title: 'Prices' } }],
          tables: [{ area: areaNamed('A1:B4') }],
          filters: [{ hiddenRows: 1 }],
        },
      ],
    ]);
    expect(book.cells()).toMatchObject({ A3: 'Rum', B3: '9', D1: '=SUM(B2:B4)', D6: 'theirs', D7: 'kept' });
    const ids = new Map((await book.list()).map((checkpoint) => [labelOf(checkpoint), checkpoint.id]));
    expect([...ids.keys()]).toEqual(['Before a merge', 'Theirs', 'Plain', 'Automatic']);
    expect(await book.diff(ids.get('Theirs')!)).toEqual(['added A1:  > Bold']);
    expect(await book.diff(ids.get('Plain')!, ids.get('Before a merge'))).toEqual(
      expect.arrayContaining(['added D6:  > ours', 'added Merge:  > A8:B9']),
    );
    const ticket = { file, basis, author: 'page', sequence: 0, settled: 0 };
    expect((await book.run({ type: 'deleteSheet' }, ticket)).repeated).toBe(true);
  });
});
