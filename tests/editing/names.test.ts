import { expect, it } from 'vitest';
import { describeNames } from '../../electron/workbook/inspection.ts';
import { sheet } from '../support/sheet.ts';
import { defineName } from './support.ts';

it('lists the defined names with what they stand for', () => {
  using s = sheet();
  defineName(s, 'Rate', 'Sheet1!$B$2');
  const { document } = s.workbook;
  expect(describeNames(document, document.findSheet('Sheet1')!)).toEqual([{ name: 'Rate', summary: '=Sheet1!$B$2' }]);
});
