import { describe, expect, it } from 'vitest';
import { WHOLE_SHEET } from '../../electron/api/grid.ts';
import type { Command } from '../../electron/api/workbook.ts';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { RandomEdits } from '../../electron/workbook/checks/random-edits.ts';
import { createDocument } from '../../electron/workbook/creation.ts';
import type { Operation } from '../../electron/workbook/document/changes.ts';
import { Document } from '../../electron/workbook/document/document.ts';
import { Editor } from '../../electron/workbook/editing/editor.ts';
import { describeSheets, inputAt, viewCells } from '../../electron/workbook/inspection.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';
import { decodeChanges } from '../../electron/workbook/storage/decoder.ts';
import { encodeChanges } from '../../electron/workbook/storage/encoder.ts';
import { Workbook } from '../../electron/workbook/workbook.ts';
import { CPU } from '../support/backends.ts';

/** An operation as it would travel. */
type Message = Omit<Operation, 'changes'> & { parts: Uint8Array[] };

const encode = (document: Document, { stamp, parents, changes }: Operation): Message => ({
  stamp,
  parents,
  parts: [
    ...encodeChanges(
      changes.map((change) => ({ stamp, change })),
      document.identities,
    ),
  ],
});

class Replica {
  readonly sent: Message[] = [];
  readonly workbook: Workbook;
  readonly editor: Editor;

  constructor(first: Message) {
    const document = new Document('shared');
    this.workbook = new Workbook(document, {
      ...CPU,
      journal: (operation) => this.sent.push(encode(document, operation)),
    });
    this.editor = new Editor(this.workbook);
    this.receive(first);
  }

  receive({ stamp, parents, parts }: Message) {
    const changes = parts.flatMap((part) => decodeChanges(part, this.workbook.document)).map(({ change }) => change);
    this.workbook.receive({ stamp, parents, changes });
    this.workbook.recalculate();
  }

  run(command: Record<string, unknown>) {
    this.editor.execute({ sheet: describeSheets(this.workbook)[0]!.id, ...command } as Command);
    this.workbook.recalculate();
  }

  set(cells: string, text: string) {
    this.run({ type: 'enter', area: areaNamed(cells), text });
  }

  /** Each filled cell's input and value, by sheet. */
  contents() {
    const { document, model } = this.workbook;
    return [...document.sheetNames].map(([sheet, name]) => ({
      name,
      cells: viewCells(this.workbook, sheet, model.extent(sheet) ?? { ...WHOLE_SHEET, bottom: 0, right: 0 }).map(
        (cell) => ({ ...cell, input: inputAt(document, { sheet, ...cell }) }),
      ),
    }));
  }

  inputs() {
    return this.contents()[0]!.cells.map(({ row, column, input }) => `${'ABCD'[column]}${row + 1} ${input}`);
  }
}

function replicas(count: number) {
  const { document, operation } = createDocument('Sheet1', (transaction) => transaction.addSheet('Other'));
  return Array.from({ length: count }, () => new Replica(encode(document, operation)));
}

function exchange(...all: Replica[]) {
  for (const from of all) for (const to of all) from.sent.forEach((message) => to.receive(message));
  for (const replica of all) expect(replica.contents()).toEqual(all[0]!.contents());
}

describe('replicas', () => {
  it('keep a formula pointing at its cells when rows are inserted elsewhere meanwhile', () => {
    const [ann, bob] = replicas(2) as [Replica, Replica];
    ann.set('A1:A3', '5');
    exchange(ann, bob);
    ann.run({ type: 'insertLines', axis: 'rows', index: 1, count: 2 });
    bob.set('B2:B3', '=A1+SUM(A$1:A2)');
    exchange(ann, bob);
    expect(bob.inputs()).toEqual(['A1 5', 'A4 5', 'A5 5', 'B4 =A1+SUM(A$1:A4)', 'B5 =A4+SUM(A$1:A5)']);
  });

  it('keep both of two rows inserted at one place', () => {
    const [ann, bob] = replicas(2) as [Replica, Replica];
    for (const [replica, text] of [
      [ann, 'ann'],
      [bob, 'bob'],
    ] as const) {
      replica.run({ type: 'insertLines', axis: 'rows', index: 0, count: 1 });
      replica.set('A1', text);
    }
    exchange(ann, bob);
    expect(
      ann
        .contents()[0]!
        .cells.map(({ text }) => text)
        .sort(),
    ).toEqual(['ann', 'bob']);
  });

  it('give a cell to the later Lamport time, and then to the higher replica id', () => {
    const [low, high] = replicas(2).sort((a, b) =>
      a.workbook.document.replica < b.workbook.document.replica ? -1 : 1,
    ) as [Replica, Replica];
    low.set('A1', 'low');
    high.set('A1:A2', 'high');
    low.set('A2', 'later');
    exchange(low, high);
    expect(low.inputs()).toEqual(['A1 high', 'A2 later']);
  });

  it('keep an edit of a cell beside a concurrent change of its format', () => {
    const [ann, bob] = replicas(2) as [Replica, Replica];
    ann.set('A1', '0.5');
    bob.run({ type: 'setNumberFormat', area: areaNamed('A1'), format: '0%' });
    exchange(ann, bob);
    expect(ann.contents()[0]!.cells[0]!.text).toBe('50%');
  });

  it('undo only their own edits, and spare what another has written since', () => {
    const [ann, bob] = replicas(2) as [Replica, Replica];
    ann.set('A1:A3', 'ann');
    exchange(ann, bob);
    bob.set('A2', 'bob');
    exchange(ann, bob);
    ann.run({ type: 'undo' });
    exchange(ann, bob);
    expect(bob.inputs()).toEqual(['A2 bob']);
  });

  it('get back an edit made in a row while it was deleted', () => {
    const [ann, bob] = replicas(2) as [Replica, Replica];
    ann.run({ type: 'deleteLines', axis: 'rows', index: 0, count: 1 });
    bob.set('A1', 'kept');
    exchange(ann, bob);
    expect(bob.inputs()).toEqual([]);
    ann.run({ type: 'undo' });
    exchange(ann, bob);
    expect(bob.inputs()).toEqual(['A1 kept']);
  });

  it('tell apart two sheets that were given one name', () => {
    const [ann, bob] = replicas(2) as [Replica, Replica];
    for (const replica of [ann, bob]) replica.run({ type: 'addSheet', name: 'Plan' });
    exchange(ann, bob);
    expect(ann.contents().map(({ name }) => name)).toEqual(['Sheet1', 'Other', 'Plan', 'Plan (2)']);
  });

  it('send a fill of a million rows in under a kilobyte', () => {
    const [ann] = replicas(1) as [Replica];
    ann.set('B1:B1000000', '=A1*$C$1');
    expect(ann.sent.flatMap(({ parts }) => parts).reduce((bytes, part) => bytes + part.length, 0)).toBeLessThan(1000);
  });

  it.each(Array.from({ length: 25 }, (_, seed) => seed))(
    'converge under delay, reordering and repeats: seed %i',
    (seed) => {
      const random = new Random(seed);
      const all = replicas(3);
      const edits = new RandomEdits(
        random,
        { rows: 10, formulaColumns: 3, tangled: true },
        describeSheets(all[0]!.workbook),
      );
      for (const command of edits.setUp()) all[0]!.run(command);
      for (let step = 0; step < 40; step++) {
        random.pick(all).run(edits.next());
        const messages = all.flatMap(({ sent }) => sent);
        for (let deliveries = random.between(0, 12); deliveries > 0; deliveries--)
          random.pick(all).receive(random.pick(messages));
      }
      exchange(...all);
      expect(all[0]!.contents().flatMap(({ cells }) => cells).length).toBeGreaterThan(20);
    },
  );
});
