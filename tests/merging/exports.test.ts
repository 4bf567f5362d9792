/** What replicas make between them must still be a workbook that Excel can open. */
import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { exportFile } from '../../electron/workbook/files/transfer.ts';
import { useScratchFolder } from '../files/recording.ts';
import { exchange, pair, type Replica } from './support.ts';

const scratch = useScratchFolder();

async function partsOf({ workbook }: Replica): Promise<Record<string, string>> {
  await exportFile(workbook, scratch('out.xlsx'));
  const parts = Object.entries(unzipSync(readFileSync(scratch('out.xlsx'))));
  return Object.fromEntries(parts.map(([name, bytes]) => [name, strFromU8(bytes)]));
}

function sharingTable(): [Replica, Replica] {
  const [ann, bob] = pair();
  ann.run({ type: 'pasteText', row: 0, column: 0, text: 'Price\tTwice\n3\n4' });
  ann.run({ type: 'createTable', area: areaNamed('A1:B3'), hasHeader: true });
  exchange(ann, bob);
  return [ann, bob];
}

it('exports a column that was renamed meanwhile under its present name', async () => {
  const [ann, bob] = sharingTable();
  ann.set('A1', 'Cost');
  bob.set('B2', '=[@Price]*2');
  bob.set('E1', '=SUM(Table1[Price])');
  bob.run({ type: 'defineName', name: 'Prices', scope: null, formula: '=Table1[Price]' });
  exchange(ann, bob);
  const parts = await partsOf(ann);
  expect(parts['xl/worksheets/sheet1.xml']).toContain('SUM(Table1[Cost])</f><v>7<');
  expect(parts['xl/worksheets/sheet1.xml']).toContain('Table1[[#This Row],[Cost]]*2</f><v>6<');
  expect(parts['xl/workbook.xml']).toContain('>Table1[Cost]<');
});

it('exports two tables that were given one name, each with its own formulas', async () => {
  const [ann, bob] = pair();
  for (const [column, replica] of [
    [0, ann],
    [3, bob],
  ] as const) {
    replica.run({ type: 'pasteText', row: 0, column, text: `Price\n${column + 1}` });
    replica.run({ type: 'createTable', area: { top: 0, left: column, bottom: 1, right: column }, hasHeader: true });
    replica.set(`H${column + 1}`, '=SUM(Table1[Price])');
  }
  exchange(ann, bob);
  const parts = await partsOf(bob);
  expect(parts['xl/worksheets/sheet1.xml']).toMatch(
    /SUM\(Table1\[Price]\)<.f><v>1<.*SUM\(Table1_2\[Price]\)<.f><v>4</s,
  );
  expect(parts['xl/tables/table2.xml']).toMatch(/displayName="Table1_2".*<autoFilter ref="D1:D2"/s);
});

it('keeps a formula on its column when another column takes the former name', () => {
  const [ann, bob] = sharingTable();
  ann.set('A1', 'Cost');
  bob.set('E1', '=SUM(Table1[Price])');
  exchange(ann, bob);
  ann.set('B1', 'Price');
  expect(ann.inputs()).toContain('E1 =SUM(Table1[Cost])');
});

it('refuses to export tables that have come to overlap, until one is a range', async () => {
  const [ann, bob] = sharingTable();
  ann.run({ type: 'renameTable', table: 'Table1', name: 'Sales' });
  bob.run({ type: 'convertTable', table: 'Table1' });
  bob.run({ type: 'createTable', area: areaNamed('A1:B4'), hasHeader: true });
  ann.set('A4', '5');
  ann.run({ type: 'showTotals', table: 'Sales', shown: true });
  exchange(ann, bob);
  await expect(partsOf(ann)).rejects.toThrow('has the tables Sales and Table1 in the same cells');
  ann.run({ type: 'convertTable', table: 'Table1' });
  expect((await partsOf(ann))['xl/tables/table1.xml']).toContain('displayName="Sales"');
});

it('leaves out a filter on cells that became a table meanwhile', async () => {
  const [ann, bob] = pair();
  ann.set('A1:A2', 'x');
  exchange(ann, bob);
  ann.run({ type: 'createTable', area: areaNamed('A1:A2'), hasHeader: true });
  bob.run({ type: 'addFilter', area: areaNamed('A1:A2') });
  exchange(ann, bob);
  const filtered = Object.entries(await partsOf(ann)).filter(([, xml]) => xml.includes('<autoFilter'));
  expect(filtered.map(([name]) => name)).toEqual(['xl/tables/table1.xml']);
});

it('says that Excel cannot recalculate a data table with a hole in it', async () => {
  const [ann, bob] = pair();
  ann.set('C3:C5', '{=TABLE(,A1)}');
  bob.set('C4', '99');
  expect(await exportFile(ann.workbook, scratch('whole.xlsx'))).toEqual([]);
  exchange(ann, bob);
  expect(await exportFile(ann.workbook, scratch('out.xlsx'))).toEqual([
    expect.stringMatching(/^Sheet1!C[35] is not a whole data table/),
  ]);
});
