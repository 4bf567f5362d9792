import { describe, expect, it } from 'vitest';
import { RandomEdits } from '../../electron/workbook/checks/random-edits.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';
import { contentsOf } from '../storage/support.ts';
import { sheet, type TestSheet } from '../support/sheet.ts';

function everything(s: TestSheet) {
  const contents = contentsOf(s.workbook.document);
  return { contents, values: contents.sheets.map(({ name }) => s.values(`${name}!A1:Z60`)) };
}

describe('undo and redo', () => {
  it.each([1, 2, 3, 4, 5, 6])('pass through every earlier state, both ways (seed %i)', (seed) => {
    const random = new Random(seed);
    let operations = 0;
    using s = sheet({}, { journal: () => operations++ });
    const states = [everything(s)];
    const run = (command: Parameters<TestSheet['run']>[0]) => {
      const before = operations;
      s.run(command);
      if (operations > before) states.push(everything(s));
    };

    run({ type: 'addSheet', name: 'Other' });
    const sheets = ['Sheet1', 'Other'].map((name) => ({ name, id: s.id(name) }));
    const edits = new RandomEdits(random, { rows: 10, formulaColumns: 3, tangled: true }, sheets);
    for (const command of edits.setUp()) run(command);
    for (let count = 0; count < 50; count++) {
      const command = edits.next();
      if (command.type !== 'undo' && command.type !== 'redo') run(command);
    }
    run({ type: 'setColumnWidth', left: 1, right: 3, pixels: 50 });
    run({ type: 'renameSheet', sheet: s.id('Other'), name: 'Renamed' });
    run({ type: 'deleteSheet', sheet: s.id('Renamed') });

    for (const state of states.toReversed().slice(1)) {
      s.run({ type: 'undo' });
      expect(everything(s)).toEqual(state);
    }
    expect(s.editor.canUndo).toBe(false);
    for (const state of states.slice(1)) {
      s.run({ type: 'redo' });
      expect(everything(s)).toEqual(state);
    }
    expect(s.editor.canRedo).toBe(false);
  });

  it('forget what was undone at the next edit, but not at one that changes nothing', () => {
    using s = sheet({ A1: 1, A2: 2 });
    s.run({ type: 'undo' });
    s.set('A1', 1);
    expect(s.editor.canRedo).toBe(true);
    s.set('A1', 3);
    expect(s.editor.canRedo).toBe(false);
  });

  it('go back a thousand steps', () => {
    using s = sheet();
    for (let value = 1; value <= 1005; value++) s.set('A1', value);
    while (s.editor.canUndo) s.run({ type: 'undo' });
    expect(s.value('A1')).toBe(5);
  });
});
