import { expect, it } from 'vitest';
import type { TableFormat } from '../../electron/api/optimize-sheet.ts';
import { readModel } from '../../electron/ising/files/read-model.ts';
import { finish } from '../../electron/platform/work.ts';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { modelFile } from '../../electron/workbook/optimizing/model-file.ts';
import { sheet } from '../support/sheet.ts';

/** Pastes the rows at C5, sends the area, and gives the terms that the solvers read. */
function send(format: TableFormat, rows: string, area: string) {
  using book = sheet();
  book.run({ type: 'pasteText', row: 4, column: 2, text: rows.replaceAll(',', '\t').replaceAll('|', '\n') });
  const region = { sheet: book.workbook.document.findSheet('Sheet1')!, area: areaNamed(area) };
  const { name, text } = finish(modelFile(book.workbook, region, format));
  const { names, heads, tails, weights } = readModel(Buffer.from(text), name, { format, problem: 'maxcut' }).model;
  return Array.from(weights, (weight, k) => `${names[heads[k]!]}-${names[tails[k]!]} ${weight}`).sort();
}

it.each<[TableFormat, string, string, string[]]>([
  ['csv-matrix', ',=1/8,|,,2|,,', 'C5:E7', ['1-2 0.125', '2-3 2']],
  ['csv-matrix', ',a,b "x",c|a,,3,|b "x",,,4|c,,,', 'D6', ['a-b "x" 3', 'b "x"-c 4']],
  ['csv-matrix', 'a,b|0,5|0,0', 'C5:D7', ['a-b 5']],
  ['csv-edges', 'From,To,Weight|1,2,25%||2,3,-1', 'C5:E9', ['1-2 0.25', '2-3 -1']],
  ['csv-edges', 'Ann,Bo|Bo,Cy', 'C1:D16777216', ['Ann-Bo 1', 'Bo-Cy 1']],
])('sends %s %s', (format, rows, area, terms) => {
  expect(send(format, rows, area)).toEqual(terms);
});

it.each<[TableFormat, string, string, string]>([
  ['csv-matrix', '0,1,2|1,n/a,3|2,3,0', 'C5:E7', 'D6 holds "n/a", which is not a number'],
  ['csv-matrix', '0,1,x|1,0,3|2,3,0', 'C5:E7', 'E5 holds "x", which is not a number'],
  ['csv-matrix', '0,1|=1/0,0', 'C5:D6', 'C6 holds #DIV/0!'],
  ['csv-matrix', '0,1,2|1,0,3', 'C5:E6', 'C5:E6 has 2 rows and 3 columns'],
  ['csv-edges', '1,2,3|2,,4', 'C5:E6', 'D6 is empty, where a name is needed'],
  ['csv-edges', 'From,To,Weight|1,2,3|2,3,heavy', 'C5:E7', 'E7 holds "heavy"'],
  ['csv-edges', '1,2,3,4|2,3,4,5', 'C5:F6', 'C5:F6 is 4 wide'],
  ['csv-edges', '1,2', 'J20', 'Select the cells'],
])('refuses %s %s', (format, rows, area, reason) => {
  expect(() => send(format, rows, area)).toThrow(reason);
});
