import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { temporaryFolder } from '../app/support/temporary.ts';
import { workbookParts, zip } from '../files/xlsx-fixtures.ts';
import { AppWindow } from './support/app-window.ts';
import { eventually } from './support/eventually.ts';

it('says which values were saved from another workbook, until they are typed over', async () => {
  const path = join(temporaryFolder(), 'linked.xlsx');
  writeFileSync(path, zip(workbookParts('<row><c><f>[1]Rates!A1</f><v>70</v></c><c><f>A1*2</f></c></row>')));
  await using app = await AppWindow.launch(temporaryFolder(), path);
  const notes = () => app.page.getByText('Saved value from another workbook').count();
  expect(await app.read('A1:B1')).toEqual([['70', '140']]);
  await app.click('A1');
  await eventually(notes).toBe(1);
  await app.type('5\n');
  await app.click('A1');
  await eventually(() => app.read('A1:B1')).toEqual([['5', '10']]);
  await eventually(notes).toBe(0);
});
