/** Replicas of one workbook in memory, whose edits travel as the bytes that the product sends. */
import { expect } from 'vitest';
import { WHOLE_SHEET, cellArea, cellName } from '../../electron/api/grid.ts';
import type { Command } from '../../electron/api/workbook.ts';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { createDocument } from '../../electron/workbook/creation.ts';
import type { Operation } from '../../electron/workbook/document/changes.ts';
import { conflictAt, conflictsIn } from '../../electron/workbook/document/conflicts.ts';
import { deltaOf } from '../../electron/workbook/document/deltas.ts';
import { Document } from '../../electron/workbook/document/document.ts';
import type { Transaction } from '../../electron/workbook/document/transaction.ts';
import { Editor } from '../../electron/workbook/editing/editor.ts';
import { describeSheets, inputAt, viewCells } from '../../electron/workbook/inspection.ts';
import { BatchFault, encodeBatch, encodeSince, readBatch } from '../../electron/workbook/storage/batch.ts';
import { Workbook } from '../../electron/workbook/workbook.ts';
import { CPU } from '../support/backends.ts';

export type Message = Uint8Array[];

/** The operations of each replica must be consecutive, and in order. */
export const encodeOperations = (document: Document, operations: readonly Operation[]): Message =>
  encodeBatch(document, deltaOf(document, operations));

export class Replica {
  readonly sent: Message[] = [];
  readonly operations: Operation[] = [];
  readonly document: Document;
  readonly workbook: Workbook;
  readonly editor: Editor;

  constructor(origin: Document, replica?: string) {
    const document = (this.document = new Document(origin.id));
    if (replica !== undefined) Object.assign(document, { replica });
    document.take(readBatch(document, encodeSince(origin)));
    this.workbook = new Workbook(document, {
      ...CPU,
      journal: (operation) => {
        this.operations.push(operation);
        this.sent.push(encodeOperations(document, [operation]));
      },
    });
    this.editor = new Editor(this.workbook);
    this.workbook.recalculate();
  }

  get sheet(): number {
    return this.document.sheetNames.keys().next().value!;
  }

  /** Returns false if it has come too early. */
  receive(message: Message): boolean {
    try {
      this.workbook.take(readBatch(this.document, message));
    } catch (error) {
      if (error instanceof BatchFault && error.isEarly) return false;
      throw error;
    }
    this.workbook.recalculate();
    return true;
  }

  snapshot(): Message {
    return encodeSince(this.document);
  }

  catchUpWith(other: Replica): void {
    const missing = encodeSince(other.document, this.document.version.clocks);
    if (missing.length > 0) expect(this.receive(missing)).toBe(true);
  }

  run(command: Record<string, unknown>): void {
    this.editor.execute({ sheet: this.document.identities.sheets.nameOf(this.sheet), ...command } as Command);
    this.workbook.recalculate();
  }

  set(cells: string, text: string): void {
    this.run({ type: 'enter', area: areaNamed(cells), text });
  }

  /** Each filled cell's input and value, by sheet. */
  contents() {
    const { document, model } = this.workbook;
    return describeSheets(this.workbook).map(({ name }) => {
      const sheet = document.findSheet(name)!;
      const cells = viewCells(this.workbook, sheet, model.extent(sheet) ?? cellArea(0, 0));
      return { name, cells: cells.map((cell) => ({ ...cell, input: inputAt(document, { sheet, ...cell }) })) };
    });
  }

  /** Each as its cell, and then what it shows and what lost. */
  conflicts(sheet = this.sheet): string[] {
    const { document } = this;
    return [...conflictsIn(document, sheet, WHOLE_SHEET)].flatMap(({ top, bottom, left: column }) =>
      Array.from({ length: bottom - top + 1 }, (_, down) => {
        const place = { sheet, row: top + down, column };
        const inputs = conflictAt(document, place)!.map(({ content }) => inputAt(document, place, content));
        return `${cellName(place.row, column)} ${inputs.join('|')}`;
      }),
    );
  }

  inputs(): string[] {
    return this.contents()[0]!.cells.map(({ row, column, input }) => `${cellName(row, column)} ${input}`);
  }
}

/** Their ids are in the order of the list, so of two edits at one time that of the later replica wins. */
export function replicas(count: number, fill?: (transaction: Transaction, sheet: number) => void): Replica[] {
  const { document } = createDocument('Sheet1', (transaction, sheet) => {
    transaction.addSheet('Other');
    fill?.(transaction, sheet);
  });
  return Array.from({ length: count }, (_, place) => new Replica(document, `r${place}`));
}

export const pair = (fill?: Parameters<typeof replicas>[1]) => replicas(2, fill) as [Replica, Replica];

export function exchange(...all: Replica[]): void {
  for (const from of all) for (const to of all) to.catchUpWith(from);
  for (const replica of all) {
    expect(replica.contents()).toEqual(all[0]!.contents());
    expect(replica.conflicts()).toEqual(all[0]!.conflicts());
  }
}
