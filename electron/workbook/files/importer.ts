/** Takes what a reader finds into one operation, and notes what will not work as it did. */
import { cellName } from '../../api/grid.ts';
import type { Transaction } from '../document/transaction.ts';
import { someNode } from '../formula/expression.ts';
import type { Formula } from '../formula/formula.ts';
import { quoteSheet } from '../formula/printer.ts';
import { scanFormula, type ScannedFormula } from '../formula/scanner.ts';
import { FUNCTIONS } from '../functions/registry.ts';
import { freeSheetName } from '../sheet-names.ts';
import { foldCase } from '../values/coercion.ts';
import type { FormulaText, Iteration, Link, SheetSink, WorkbookSink } from './exchange.ts';
import { counted, listed, quoted } from '../../platform/file-faults.ts';
import { SheetImporter, type ReadFormula } from './sheet-importer.ts';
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
  /** The defined names, with their case folded. */
  readonly #names = new Map<string, Formula>();
  readonly #externalNames = new Set<string>();
  #unreadable: { count: number; first: string } | undefined;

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
    const { formula, isExternal } = this.#scan(
      { text, row: 0, column: 0, mode: 'dynamic' },
      scope ?? this.#sheets[0]!.sheet,
    );
    const { template, references } = formula;
    this.#names.set(foldCase(name), formula);
    if (isExternal) this.#externalNames.add(foldCase(name));
    // A name stands on no sheet, so each of its references says which it means.
    this.#transaction.defineName(scope ?? null, name, {
      template,
      references: references.map((reference) => reference && { ...reference, qualified: true }),
    });
  }

  useDates1904(): void {
    this.#transaction.apply({ kind: 'setDates1904', enabled: true });
  }

  useIteration(iteration: Iteration): void {
    this.#transaction.apply({ kind: 'setIteration', iteration });
  }

  useLinks(links: readonly Link[]): void {
    this.#transaction.apply({ kind: 'setLinks', links });
  }

  note(sentence: string): void {
    this.notes.push(sentence);
  }

  finish(): void {
    for (const { importer } of this.#sheets) importer.finish();
    if (this.#unknownFunctions.size > 0)
      this.note(`These functions are not known and give #NAME?: ${some(this.#unknownFunctions)}.`);
    if (this.#foreignSheets.size > 0)
      this.note(`References to sheets that are not in the workbook give #REF!: ${some(this.#foreignSheets)}.`);
    const external = this.#sheets.flatMap(({ sheet, importer }) =>
      importer.external.cells.map((cell) => this.#address(sheet, cell)),
    );
    if (external.length > 0)
      this.note(
        `Formulas that refer to other workbooks or to pivot tables keep their saved values and do not recalculate: ${some(new Set(external))}.`,
      );
    if (this.#unreadable) {
      const { count, first } = this.#unreadable;
      this.note(`${counted(count)} of the formulas could not be read. They keep their text and give #NAME?. ${first}.`);
    }
  }

  #address(sheet: number, cell: string): string {
    return `${quoteSheet(this.#transaction.document.sheetNames.get(sheet)!)}!${cell}`;
  }

  #scan(
    { text, row, column, mode }: FormulaText,
    sheet: number,
  ): Omit<ScannedFormula, 'pieces' | 'references'> & { formula: Formula } {
    const { pieces, references, foreignSheets, isExternal } = scanFormula(
      restoreOperators(text),
      { sheet, row, column },
      (name) => this.#sheetsByName.get(foldCase(name)),
    );
    const template = this.#transaction.document.templates.get(pieces, mode);
    return { formula: { template, references }, foreignSheets, isExternal };
  }

  /** Directly, or through other names. */
  #usesExternalName(formula: Formula): boolean {
    const reached = new Set([formula]);
    return reached.values().some(({ template }) =>
      someNode(template.expression, (node) => {
        if (node.type !== 'name') return false;
        const name = foldCase(node.name.slice(node.name.lastIndexOf('!') + 1));
        reached.add(this.#names.get(name) ?? formula);
        return this.#externalNames.has(name);
      }),
    );
  }

  #read(text: FormulaText, sheet: number): ReturnType<ReadFormula> {
    const { formula, foreignSheets, isExternal } = this.#scan(text, sheet);
    if (isExternal || (this.#externalNames.size > 0 && this.#usesExternalName(formula)))
      return { formula, isExternal: true };
    for (const name of foreignSheets) this.#foreignSheets.add(name);
    const { fault } = formula.template;
    if (fault !== undefined) {
      const first = `The first is ${this.#address(sheet, cellName(text.row, text.column))}: ${fault}`;
      (this.#unreadable ??= { count: 0, first }).count++;
    }
    if (!this.#checked.has(formula.template)) {
      this.#checked.add(formula.template);
      someNode(formula.template.expression, (node) => {
        if (node.type === 'call' && !FUNCTIONS.has(node.name) && !this.#names.has(foldCase(node.name)))
          this.#unknownFunctions.add(node.name);
        return false;
      });
    }
    return { formula, isExternal: false };
  }
}
