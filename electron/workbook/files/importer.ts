/** Takes what a reader finds into one operation, and notes what will not work as it did. */
import type { Transaction } from '../document/transaction.ts';
import { someNode } from '../formula/expression.ts';
import type { Formula } from '../formula/formula.ts';
import { scanFormula } from '../formula/scanner.ts';
import { FUNCTIONS } from '../functions/registry.ts';
import { freeSheetName } from '../sheet-names.ts';
import { foldCase } from '../values/coercion.ts';
import type { FormulaText, SheetSink, WorkbookSink } from './exchange.ts';
import { counted, listed, quoted } from '../../platform/file-faults.ts';
import { SheetImporter } from './sheet-importer.ts';
import { restoreOperators } from './xlsx/formula-spelling.ts';

const MAX_NAMED = 12;

const some = (names: ReadonlySet<string>): string =>
  listed(
    names.size <= MAX_NAMED
      ? [...names].sort()
      : [...[...names].sort().slice(0, MAX_NAMED), `${names.size - MAX_NAMED} more`],
  );

export class Importer implements WorkbookSink {
  readonly notes: string[] = [];
  readonly #transaction: Transaction;
  readonly #sheets: { sheet: number; importer: SheetImporter }[] = [];
  /** By the names in the file, which may have had to change. */
  readonly #sheetsByName = new Map<string, number>();
  readonly #unknownFunctions = new Set<string>();
  readonly #foreignSheets = new Set<string>();
  readonly #checked = new Set<Formula['template']>();
  #unreadable = 0;

  constructor(transaction: Transaction) {
    this.#transaction = transaction;
  }

  addSheet(wanted: string): SheetSink {
    const name = freeSheetName(this.#transaction.document, wanted);
    if (name !== wanted) this.note(`The sheet ${quoted(wanted)} is named ${quoted(name)} here.`);
    const sheet = this.#transaction.addSheet(name);
    if (!this.#sheetsByName.has(foldCase(wanted))) this.#sheetsByName.set(foldCase(wanted), sheet);
    const importer = new SheetImporter(this.#transaction, sheet, (text, own) => this.#read(text, own));
    this.#sheets.push({ sheet, importer });
    return importer;
  }

  defineName(name: string, text: string, place?: number): void {
    const scope = place === undefined ? undefined : this.#sheets[place]?.sheet;
    const { template, references } = this.#scan(
      { text, row: 0, column: 0, mode: 'dynamic' },
      scope ?? this.#sheets[0]!.sheet,
    ).formula;
    // A name stands on no sheet, so each of its references says which it means.
    this.#transaction.defineName(scope ?? null, name, {
      template,
      references: references.map((reference) => reference && { ...reference, qualified: true }),
    });
  }

  useDates1904(): void {
    this.#transaction.apply({ kind: 'setDates1904', enabled: true });
  }

  note(sentence: string): void {
    this.notes.push(sentence);
  }

  finish(): void {
    for (const { importer } of this.#sheets) importer.finish();
    if (this.#unknownFunctions.size > 0)
      this.note(`These functions are not known and give #NAME?: ${some(this.#unknownFunctions)}.`);
    if (this.#foreignSheets.size > 0)
      this.note(`References to other workbooks or to runs of sheets give #REF!: ${some(this.#foreignSheets)}.`);
    if (this.#unreadable > 0)
      this.note(
        `${counted(this.#unreadable)} of the formulas could not be read. They keep their text and give #NAME?.`,
      );
  }

  #scan({ text, row, column, mode }: FormulaText, sheet: number): { formula: Formula; foreignSheets: string[] } {
    const { pieces, references, foreignSheets } = scanFormula(restoreOperators(text), { sheet, row, column }, (name) =>
      this.#sheetsByName.get(foldCase(name)),
    );
    return { formula: { template: this.#transaction.document.templates.get(pieces, mode), references }, foreignSheets };
  }

  #read(text: FormulaText, sheet: number): Formula {
    const { formula, foreignSheets } = this.#scan(text, sheet);
    for (const name of foreignSheets) this.#foreignSheets.add(name);
    if (formula.template.fault !== undefined) this.#unreadable++;
    if (!this.#checked.has(formula.template)) {
      this.#checked.add(formula.template);
      someNode(formula.template.expression, (node) => {
        if (node.type === 'call' && !FUNCTIONS.has(node.name)) this.#unknownFunctions.add(node.name);
        return false;
      });
    }
    return formula;
  }
}
