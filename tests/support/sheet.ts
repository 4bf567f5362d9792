/** A workbook in memory, for tests that read like a spreadsheet. Cells are named as in `B2`, `B2:B9` or `Other!B2`. */
import type { Command } from '../../electron/api/workbook.ts';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { createDocument } from '../../electron/workbook/creation.ts';
import { Editor } from '../../electron/workbook/editing/editor.ts';
import { inputAt } from '../../electron/workbook/inspection.ts';
import { isError } from '../../electron/workbook/values/scalar.ts';
import { Workbook, type WorkbookOptions } from '../../electron/workbook/workbook.ts';

type Typed = string | number | boolean;

export class TestSheet {
  readonly workbook: Workbook;
  readonly editor: Editor;
  /** Of the latest edit. */
  report;

  constructor(cells: Record<string, Typed>, options: Partial<WorkbookOptions>) {
    this.workbook = new Workbook(createDocument().document, { backend: 'cpu', device: 0, ...options });
    this.editor = new Editor(this.workbook);
    for (const [name, input] of Object.entries(cells)) this.editor.execute(this.#entry(name, input));
    this.report = this.workbook.recalculate();
  }

  /** The contract's id of a sheet. */
  id(name = 'Sheet1') {
    return this.workbook.document.identities.sheets.nameOf(this.workbook.document.findSheet(name)!);
  }

  /** A command that names no sheet goes to Sheet1. */
  run(command: { type: Command['type'] } & Record<string, unknown>) {
    this.editor.execute({ sheet: 'sheet' in command ? undefined : this.id(), ...command } as Command);
    return (this.report = this.workbook.recalculate());
  }

  set(name: string, input: Typed) {
    return this.run(this.#entry(name, input));
  }

  /** An error is given as its code, and a blank as null. */
  value(name: string) {
    return this.values(name)[0];
  }

  /** Column after column. */
  values(name: string) {
    const { sheet, area } = this.#find(name);
    const boxes = this.workbook.values.read(sheet, area);
    return Array.from({ length: boxes.length }, (_, index) => boxes.get(index)).map((value) =>
      isError(value) ? value.code : value,
    );
  }

  /** What the formula bar shows. */
  input(name: string) {
    const { sheet, area } = this.#find(name);
    return inputAt(this.workbook.document, { sheet, row: area.top, column: area.left });
  }

  [Symbol.dispose]() {
    this.workbook[Symbol.dispose]();
  }

  #find(name: string) {
    const bang = name.lastIndexOf('!');
    const sheetName = bang < 0 ? 'Sheet1' : name.slice(0, bang);
    return { sheetName, sheet: this.workbook.document.findSheet(sheetName)!, area: areaNamed(name.slice(bang + 1)) };
  }

  #entry(name: string, input: Typed) {
    const { sheetName, area } = this.#find(name);
    return { type: 'enter', sheet: this.id(sheetName), area, text: String(input) } as const;
  }
}

/** Each input is typed into every cell that its key names, so a formula is filled from the first of them. */
export const sheet = (cells: Record<string, Typed> = {}, options: Partial<WorkbookOptions> = {}) =>
  new TestSheet(cells, options);
