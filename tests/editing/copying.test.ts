import { describe, expect, it } from 'vitest';
import { MAX_ROWS } from '../../electron/api/grid.ts';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { copyForOthers } from '../../electron/workbook/editing/clipboard.ts';
import { sheet, type TestSheet } from '../support/sheet.ts';
import { defineName, formatAt, inputs } from './support.ts';

const from = (s: TestSheet, area: string) => ({ sheet: s.id(), area: areaNamed(area) });
const copy = (s: TestSheet, source: string, target: string, onto?: string) =>
  s.run({ type: 'pasteCells', sheet: s.id(onto), area: areaNamed(target), from: from(s, source) });
function move(s: TestSheet, source: string, target: string, onto?: string) {
  const { top: row, left: column } = areaNamed(target);
  s.run({ type: 'moveCells', sheet: s.id(onto), row, column, from: from(s, source) });
}
const pasteText = (s: TestSheet, text: string, row = 0) => s.run({ type: 'pasteText', row, column: 0, text });

describe('fill', () => {
  it('moves the relative parts of references, and takes formats and blanks along', () => {
    using s = sheet({ C1: '=A1+$A1+A$1+$A$1', D1: '5%', E3: 'old' });
    s.run({ type: 'fill', area: areaNamed('C1:E3'), direction: 'down' });
    expect(inputs(s, 'C3 D3 E3')).toEqual(['=A3+$A3+A$1+$A$1', '5%', '']);
    s.run({ type: 'fill', area: areaNamed('D3'), direction: 'right' });
    expect([s.input('D3'), formatAt(s, 'D3')]).toEqual(['=B3+$A3+B$1+$A$1', null]);
  });

  it('does nothing where there is no line before', () => {
    using s = sheet();
    s.run({ type: 'fill', area: areaNamed('A1:C1'), direction: 'down' });
    expect(s.editor.canUndo).toBe(false);
  });
});

describe('copy and paste', () => {
  it('repeats over a multiple of the source, and pastes once over anything else', () => {
    using s = sheet({ A1: 1, A2: '=A1+1' });
    copy(s, 'A1:A2', 'C1:D4');
    copy(s, 'A1:A2', 'E1:E3');
    expect(s.values('C1:E4')).toEqual([1, 2, 1, 2, 1, 2, 1, 2, 1, 2, null, null]);
    expect(s.input('D4')).toBe('=D3+1');
  });

  it('reads all of the source before it writes over it', () => {
    using s = sheet();
    pasteText(s, '1\n2\n3');
    copy(s, 'A1:A3', 'A2');
    expect(s.values('A1:A4')).toEqual([1, 1, 2, 3]);
  });

  it('loses a reference that leaves the grid', () => {
    using s = sheet({ B2: '=A1+1' });
    copy(s, 'B2', 'B1');
    expect([s.input('B1'), s.value('B1')]).toEqual(['=#REF!+1', '#REF!']);
  });

  it('reads the new sheet unless the formula names one', () => {
    using s = sheet({ A1: 1, B1: '=A1+Sheet1!A1' });
    s.run({ type: 'addSheet', name: 'Other' });
    s.set('Other!A1', 10);
    copy(s, 'B1', 'B1', 'Other');
    expect([s.input('Other!B1'), s.value('Other!B1')]).toEqual(['=A1+Sheet1!A1', 11]);
  });
});

describe('text on the clipboard', () => {
  it('is read as if typed, and blanks the rest of its rectangle', () => {
    using s = sheet({ B2: 'old', C3: 'old' });
    pasteText(s, '1\t"a\tb ""c"""\t5%\r\n=A1*2\r\n=SUM(\t"two\nlines"\r\n');
    expect(s.values('A1:C3')).toEqual([1, 2, '=SUM(', 'a\tb "c"', null, 'two\nlines', 0.05, null, null]);
    expect(formatAt(s, 'C1')).toBe('0%');
  });

  it('may have a quotation mark that is never closed', () => {
    using s = sheet();
    pasteText(s, '"open\t1\n5" nail\t2\n');
    expect(s.values('A1:B2')).toEqual(['"open', '5" nail', 1, 2]);
  });

  it('is written as shown, but with 15 digits for General, and ends where the data does', () => {
    using s = sheet({ A1: '=1/3', B1: '5%', A2: 'a\tb' });
    const { text } = copyForOthers(s.workbook, s.workbook.document.findSheet('Sheet1')!, areaNamed('A1:Z99999'));
    expect(text).toBe('0.333333333333333\t5%\n"a\tb"\t');
  });
});

describe('cut and paste', () => {
  it('takes references along, and leaves those of the moved formulas alone', () => {
    using s = sheet({ A1: 1, A2: '=A1+Z9', B1: '=$A$1+A2', B2: '=SUM(A1:A2)', B3: '=SUM(A1:B1)', B4: '=ROW(A1)' });
    move(s, 'A1:A2', 'D5');
    expect(inputs(s, 'A1 D6 B1 B2 B3 B4')).toEqual([
      '',
      '=D5+Z9',
      '=$D$5+D6',
      '=SUM(D5:D6)',
      '=SUM(A1:B1)',
      '=ROW(D5)',
    ]);
    expect(s.values('B1:B4')).toEqual([2, 2, 2, 5]);
  });

  it('changes only the cells of a fill that point at the moved ones, and loses overwritten ones', () => {
    using s = sheet({ 'A1:A5': 1, 'B1:B5': '=A1' });
    move(s, 'A2:A3', 'A3');
    expect(inputs(s, 'B1 B2 B3 B4 B5')).toEqual(['=A1', '=A3', '=A4', '=#REF!', '=A5']);
  });

  it('names the sheet where it now has to, in names too', () => {
    using s = sheet({ A1: '5%', A2: '=A1*B1', B1: 200, C1: '=A2' });
    defineName(s, 'rate', 'Sheet1!$A$1');
    s.run({ type: 'addSheet', name: 'My data' });
    s.set('D1', '=rate');
    move(s, 'A1:A2', 'C3', 'My data');
    expect([s.input('My data!C4'), s.input('C1')]).toEqual(['=C3*Sheet1!B1', "='My data'!C4"]);
    expect([...s.values('C1:D1'), formatAt(s, 'A1')]).toEqual([10, 0.05, null]);
  });
});

describe('limits', () => {
  it('refuse what cannot fit, and leave no trace', () => {
    using s = sheet({ A1: 1, A2: 2 });
    const { version } = s.workbook.document;
    const edge = 'That would run past the edge of the sheet.';
    expect(() => copy(s, 'A1:A2', 'A16777216')).toThrow(edge);
    expect(() => move(s, 'A1:B1', 'XFD1')).toThrow(edge);
    expect(() => pasteText(s, '1\n2', MAX_ROWS - 1)).toThrow(edge);
    expect(() => s.set('A1:XFD16777216', 1)).toThrow('the limit is 268,435,456');
    expect(() => copy(s, 'A1', 'A1:XFD16777216')).toThrow('the limit is 268,435,456');
    expect(() => copy(s, 'A1:A2', 'B1:B16777216')).toThrow('too many times');
    expect(() => pasteText(s, '\t'.repeat(16_000) + '\n1'.repeat(16_000))).toThrow('the limit is 33,554,432');
    expect(() => pasteText(s, `1\t${'x'.repeat(32_768)}`)).toThrow('The text for B1 is longer than 32,767 characters.');
    expect(s.workbook.document.version).toEqual(version);
  });

  it('do not stand in the way of clearing, copying or formatting a whole sheet', () => {
    using s = sheet({ A1: 1, XFD16777216: 2 });
    const area = areaNamed('A1:XFD16777216');
    s.run({ type: 'addSheet', name: 'Other' });
    s.run({ type: 'setNumberFormat', area, format: '0.0' });
    copy(s, 'A1:XFD16777216', 'A1', 'Other');
    s.run({ type: 'clear', area });
    expect([s.value('XFD16777216'), s.value('Other!XFD16777216'), formatAt(s, 'Q77')]).toEqual([null, 2, '0.0']);
  });
});
