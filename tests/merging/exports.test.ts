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

it('keeps a formula on its column when another column takes the former name', () => {
  const [ann, bob] = sharingTable();
  ann.set('A1', 'Cost');
  bob.set('E1', '=SUM(Table1[Price])');
  exchange(ann, bob);
  ann.set('B1', 'Price');
  expect(ann.inputs()).toContain('E1 =SUM(Table1[Cost])');
});
