/** A workbook made with Warpsheet's own commands, with one of most things that a file can hold. */
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { sheet, type TestSheet } from '../support/sheet.ts';

/** What its formulas must give, worked out by hand. */
export const SHOWCASE_RESULTS = {
  ...{ D2: 25, D3: 12, D4: 24, F1: 61, F2: 73.2, F3: 45_351, F4: '29 Feb 2024', F5: 44, F6: 3, F7: 25 },
  ...{ H1: 20, H2: 8, H3: 6, I1: 'bolt & nut!', I2: 'Schraube ü!', I3: 'washer!', J1: 10, K1: 4, L1: 3, J2: 61 },
};

export function showcase(): TestSheet {
  const book = sheet();
  const text = [
    'Item\tUnits\tDue\tTotal',
    'bolt & nut\t10\t2024-01-31',
    'Schraube ü\t4\t2024-02-29',
    'washer\t3\t2024-03-15',
  ].join('\n');
  book.run({ type: 'pasteText', row: 0, column: 0, text });
  book.run({ type: 'createTable', area: areaNamed('A1:D4'), hasHeader: true });
  book.run({ type: 'renameTable', table: 'Table1', name: 'Orders' });
  book.run({ type: 'addSheet', name: '2024 prices' });
  [2.5, 3, 8].forEach((price, row) => book.set(`2024 prices!A${row + 1}`, price));
  book.run({ type: 'defineName', scope: null, name: 'Tax', formula: '=0.2' });
  book.run({ type: 'defineName', scope: book.id('2024 prices'), name: 'Prices', formula: "='2024 prices'!$A$1:$A$3" });
  const formulas = {
    'D2:D4': "=[@Units]*'2024 prices'!A1",
    F1: '=SUM(Orders[Total])',
    F2: '=F1*(1+Tax)',
    F3: '=EDATE(C2,1)',
    F4: '=TEXT(C3,"d mmm yyyy")',
    F5: '=DAYS(C4,C2)',
    F6: '=INDEX(INDIRECT("\'2024 prices\'!Prices"),2)',
    F7: '=AGGREGATE(4,6,D2:D4)',
    H1: '=B2:B4*2',
    I1: '=Orders[Item]&"!"',
    J1: '=TRANSPOSE(Orders[Units])',
    J2: "=SUM(B2:B4*'2024 prices'!A1:A3)",
  };
  for (const [cells, formula] of Object.entries(formulas)) book.set(cells, formula);
  return book;
}
