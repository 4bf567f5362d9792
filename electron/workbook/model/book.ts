/** What formulas can learn of their workbook besides the values of its cells. */
import type { Style } from '../../api/formatting.ts';
import { cellArea } from '../../api/grid.ts';
import type { LineSet } from '../../api/line-set.ts';
import type { HidingCause } from '../document/aspects.ts';
import { tableText } from '../document/data-tables.ts';
import type { Document } from '../document/document.ts';
import { normalStyle } from '../document/formats.ts';
import { hiddenLines } from '../document/hidden-lines.ts';
import { columnWidths, formulaAt, numberFormatAt, piecesIn } from '../document/reading.ts';
import { reach } from '../formula/formula.ts';
import { printFormula } from '../formula/printer.ts';
import { scanFormula, type Place } from '../formula/scanner.ts';
import { MAX_FORMULA_LENGTH, parseTemplate } from '../formula/template.ts';
import { Range } from '../reference/grid.ts';
import { prepare } from './calculation.ts';

/** The parse of all text that is one reference and nothing else. */
const LONE_REFERENCE = parseTemplate(['', ''], 'dynamic');

export class Book {
  /** The time of the recalculation, so that all its cells see the same. */
  now = new Date();
  readonly #document: Document;
  /** Sets the random numbers of a scenario apart from the workbook's. */
  #editionOffset = 0;

  constructor(document: Document) {
    this.#document = document;
  }

  /** Grows with every edit, and is the same in all replicas that have the same edits. */
  get edition(): number {
    return (this.#document.nextStamp().lamport - 1 + this.#editionOffset) >>> 0;
  }

  copy(): Book {
    const copy = new Book(this.#document);
    copy.now = this.now;
    copy.#editionOffset = this.#editionOffset;
    return copy;
  }

  /** The edition of a scenario. The multiplier is 2^32 over the golden ratio. */
  editionWith(seed: number): number {
    return (this.edition + Math.imul(seed + 1, 0x9e3779b9)) >>> 0;
  }

  /** Makes it one scenario of the original. */
  imagine(original: Book, seed: number): void {
    this.#editionOffset += original.editionWith(seed) - this.edition;
  }

  get sheetCount(): number {
    return this.#document.sheetNames.size;
  }

  /** Counted from 1, as the tabs stand. */
  sheetNumber(sheet: number): number {
    let number = 1;
    for (const other of this.#document.sheetNames.keys()) {
      if (other === sheet) break;
      number++;
    }
    return number;
  }

  findSheet(name: string): number | undefined {
    return this.#document.findSheet(name);
  }

  readonly sheetName = (sheet: number): string => this.#document.sheetNames.get(sheet)!;

  /** As the formula bar shows it. Undefined for a cell with no formula. */
  formulaText(cell: Place): string | undefined {
    const formula = formulaAt(this.#document, cell);
    if (!formula) return undefined;
    const text = tableText(this.#document, cell.sheet, formula) ?? `=${printFormula(formula, cell, this.sheetName)}`;
    return typeof formula.template.mode === 'object' ? `{${text}}` : text;
  }

  /** The row after the last formula in the range, or 0. */
  formulasEnd({ sheet, area }: Range): number {
    const pieces = piecesIn(this.#document, sheet, area);
    return pieces.reduce((end, piece) => (piece.kind === 'formula' ? Math.max(end, piece.area.bottom + 1) : end), 0);
  }

  numberFormat({ sheet, row, column }: Place): string | null {
    return numberFormatAt(this.#document, sheet, row, column);
  }

  get normalStyle(): Style {
    return normalStyle(this.#document);
  }

  hiddenRows(sheet: number, cause?: HidingCause): LineSet {
    return hiddenLines(this.#document, sheet, 'rows', cause);
  }

  /** In pixels. Undefined for the default. */
  columnWidth({ sheet, column }: Place): number | undefined {
    return columnWidths(this.#document, sheet).find(({ left, right }) => left <= column && column <= right)?.pixels;
  }

  /** The cells that the text names in A1 notation, by a name for them, or by a structured reference. */
  findRange(text: string, own: Place): Range | undefined {
    if (text.length > MAX_FORMULA_LENGTH) return undefined;
    const { pieces, references } = scanFormula(text, own, this.#document.findSheet);
    const template = pieces.length === 2 && pieces.join('') === '' ? LONE_REFERENCE : parseTemplate(pieces, 'dynamic');
    const { expression, references: found } = prepare(this.#document, own, { template, references });
    const reference = expression.type === 'reference' && found[expression.slot];
    return reference ? new Range(reference.sheet, reach(reference, cellArea(own.row, own.column))) : undefined;
  }
}
