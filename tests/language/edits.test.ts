/** Whatever is edited, the values are those that a replica works out from nothing. */
import { expect, it } from 'vitest';
import { cellName } from '../../electron/api/grid.ts';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { Document } from '../../electron/workbook/document/document.ts';
import { viewCells } from '../../electron/workbook/inspection.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';
import { decodeChanges } from '../../electron/workbook/storage/decoder.ts';
import { encodeChanges } from '../../electron/workbook/storage/encoder.ts';
import { Workbook } from '../../electron/workbook/workbook.ts';
import { defineName } from '../editing/support.ts';
import { sheet } from '../support/sheet.ts';
import { addSheets, defineTable } from './support.ts';

function replicaOf(original: Document): Workbook {
  const document = new Document(original.id);
  for (const part of encodeChanges(original.snapshot(), original.identities))
    for (const { change, stamp } of decodeChanges(part, document)) document.apply(change, stamp);
  document.restoreVersion(original.version);
  const workbook = new Workbook(document, { backend: 'cpu', device: 0, fastPath: 'never' });
  workbook.recalculate();
  return workbook;
}

const shown = (workbook: Workbook) =>
  [...workbook.document.sheetNames.keys()].map((id) => viewCells(workbook, id, areaNamed('A1:T30')));

it.each([1, 2, 3, 4, 5, 6])('seed %i', (seed) => {
  const random = new Random(seed);
  const cell = () => cellName(random.between(0, 9), random.between(0, 5));
  const inputs = [
    () => String(random.between(1, 99)),
    () => String(random.between(1, 99)),
    () => '',
    () => '=T[@a]*2',
    () => '=SUM(T[b])+ROWS(T)',
    () => '=IFERROR([@b],-1)',
    () => `=INDIRECT("${random.pick(['', 'Two!'])}${cell()}")+1`,
    () => `=SUM(Two:Three!${cell()})`,
    () => `=SUM((${cell()},${cell()}))`,
    () => `=Grown(${cell()},3)`,
    () => '=above+1',
    () => `=RAND()+${cell()}`,
    () => `=ISFORMULA(${cell()})&IFNA(FORMULATEXT(${cell()}),SHEETS())`,
  ];
  using s = sheet({ B2: 'a', C2: 'b', 'B3:C7': 1 }, { fastPath: 'always' });
  addSheets(s, 'Two', 'Three');
  defineTable(s, 'T', 'B2:C7', ['a', 'b']);
  defineName(s, 'above', 'Sheet1!A1048576');
  defineName(s, 'Grown', 'LAMBDA(x,n,IF(n=0,x,Grown(x+Two!$A$1,n-1)))');

  for (let step = 0; step < 60; step++) {
    const name = random.pick(['Sheet1', 'Sheet1', 'Two', 'Three']);
    const lines = { sheet: s.id(name), axis: random.pick(['rows', 'columns']), index: random.between(0, 7), count: 1 };
    const [row, column] = [random.between(0, 9), random.between(0, 5)];
    if (random.chance(0.15)) s.run({ type: random.pick(['insertLines', 'deleteLines'] as const), ...lines });
    else if (step > 20 && random.chance(0.1)) s.run({ type: 'undo' });
    else
      s.set(`${name}!${cellName(row, column)}:${cellName(row + random.between(0, 3), column)}`, random.pick(inputs)());
    using replica = replicaOf(s.workbook.document);
    expect(shown(s.workbook), `step ${step}`).toEqual(shown(replica));
  }
});
