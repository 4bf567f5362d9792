/** Turns the XML of one worksheet into calls on a sink. It holds one cell at a time. */
import type { Style } from '../../../api/formatting.ts';
import {
  areaName,
  cellCount,
  cellName,
  height,
  MAX_COLUMNS,
  MAX_ROWS,
  parseAreaName,
  width,
  type Area,
} from '../../../api/grid.ts';
import { CellError, NUM, VALUE, type Scalar } from '../../values/scalar.ts';
import type { ArrayMode, FormulaText, SheetSink } from '../exchange.ts';
import { counted, FileFault, quoted } from '../../../platform/file-faults.ts';
import { detached } from '../input-file.ts';
import { parseIso } from '../iso-dates.ts';
import type { AutoFilterReader } from './auto-filter.ts';
import { readDataTable } from './data-tables.ts';
import { decodeText, decodeXml } from './escapes.ts';
import { MAX_SAVED_FORMULA_LENGTH } from './excel.ts';
import type { FormatReader } from './format-reader.ts';
import type { Omissions } from './omissions.ts';
import { TextRuns } from './strings.ts';
import type { Attributes, XmlHandler } from './xml-scanner.ts';
import { isTrue } from './xml.ts';

/** What the sheets of one workbook share. */
export interface SheetContext {
  readonly strings: readonly string[];
  readonly styles: readonly Style[];
  readonly richErrors: readonly (CellError | undefined)[];
  readonly dates1904: boolean;
  readonly omissions: Omissions;
}

/** A few bytes can declare an array formula of any size, and the engine would have to fill it. */
const MAX_ARRAY_CELLS = 16_777_216;

/** Codes with leading zeros, and cells with the text format, are text on purpose. */
const LOOKS_LIKE_NUMBER = /^[-−(]?(?!0\d)[\d０-９][\d０-９.,]{0,14}[-)%]?$/;

/** A cell as nearly every program spells it. One match is several times quicker than scanning its tags. */
const USUAL_CELL = new RegExp(
  String.raw`<c r="(\w+)"(?: s="(\d+)")?(?: t="(\w+)")?(?:/>|>` +
    String.raw`(?:<f(?: aca="false")?>([^<\r]*)</f>|<f t="shared" si="(\d+)"/>)?` +
    String.raw`(?:<v>([^<\r]*)</v>|<is><t>([^<\r]*)</t></is>)?</c>)`,
  'y',
);

export class SheetReader implements XmlHandler {
  readonly #name: string;
  readonly #sink: SheetSink;
  readonly #formats: FormatReader;
  readonly #filters: AutoFilterReader;
  readonly #context: SheetContext;
  readonly #runs: TextRuns;
  readonly #sharedFormulas = new Map<string | undefined, FormulaText>();
  /** For each column, the area that the latest array formula or data table in it fills. */
  readonly #arrayRows: (Area | undefined)[] = [];

  #inSheetData = false;
  #row = -1;
  #column = -1;
  #cell: Attributes = {};
  #formulaAttributes: Attributes = {};
  #formula: FormulaText | undefined;
  #valueText: string | undefined;
  #inlineText: string | undefined;
  #style = 0;

  constructor(name: string, sink: SheetSink, formats: FormatReader, filters: AutoFilterReader, context: SheetContext) {
    this.#name = name;
    this.#sink = sink;
    this.#formats = formats;
    this.#filters = filters;
    this.#context = context;
    this.#runs = new TextRuns(context.omissions);
  }

  open(name: string, attributes: Attributes): void {
    if (!this.#inSheetData) {
      this.#inSheetData = name === 'sheetData';
      this.#formats.element(name, attributes);
      this.#filters.element(name, attributes);
      this.#context.omissions.addElement(name);
    } else if (name === 'c') this.#startCell(attributes);
    else if (name === 'f') this.#formulaAttributes = attributes;
    else if (name === 'row') this.#startRow(attributes);
    else this.#runs.open(name);
  }

  close(name: string, text: string): void {
    if (!this.#inSheetData) return;
    if (name === 'v') this.#valueText = text;
    else if (name === 'c') this.#finishCell();
    else if (name === 'f') this.#formula = this.#readFormula(this.#formulaAttributes, text);
    else if (name === 'is') this.#inlineText = this.#runs.take();
    else if (name === 'sheetData') this.#inSheetData = false;
    else this.#runs.close(name, text);
  }

  take(xml: string, start: number): number | undefined {
    USUAL_CELL.lastIndex = start;
    const match = this.#inSheetData && USUAL_CELL.exec(xml);
    if (!match) return undefined;
    const { 1: r, 2: s, 3: t, 4: formula, 5: si, 6: value, 7: inline }: Partial<string[]> = match;
    this.#startCell({ r, s, t });
    if (formula !== undefined) this.#formula = this.#readFormula({}, decodeXml(formula));
    if (si !== undefined) this.#formula = this.#readFormula({ t: 'shared', si }, '');
    if (value !== undefined) this.#valueText = decodeXml(value);
    if (inline !== undefined) this.#inlineText = detached(decodeText(decodeXml(inline)));
    this.#finishCell();
    return start + match[0].length;
  }

  #startRow(attributes: Attributes): void {
    const { r } = attributes;
    this.#row = r === undefined ? this.#row + 1 : Number(r) - 1;
    this.#column = -1;
    if (!Number.isInteger(this.#row) || this.#row < 0 || this.#row >= MAX_ROWS) {
      throw this.#fault(`has a row numbered ${quoted(r ?? String(this.#row + 1))}, which no sheet can have`);
    }
    this.#formats.row(this.#row, attributes);
  }

  #startCell(cell: Attributes): void {
    this.#cell = cell;
    this.#formula = this.#valueText = this.#inlineText = undefined;
    this.#style = cell.s === undefined ? 0 : Number(cell.s);
    if (cell.r === undefined) this.#column++;
    else this.#moveTo(cell.r);
    if (!(this.#row >= 0 && this.#row < MAX_ROWS && this.#column >= 0 && this.#column < MAX_COLUMNS)) {
      const address = cell.r ?? cellName(this.#row, this.#column);
      throw this.#fault(`has a cell at ${quoted(address)}, which is not an address on a sheet`);
    }
  }

  /** `parseCellName` without its regular expression, as this runs for every cell. A bad address leaves the grid. */
  #moveTo(address: string): void {
    let at = 0;
    let column = 0;
    for (; at < address.length; at++) {
      const letter = (address.charCodeAt(at) | 32) - 96;
      if (letter < 1 || letter > 26) break;
      column = column * 26 + letter;
    }
    let row = 0;
    for (; at < address.length; at++) {
      const digit = address.charCodeAt(at) - 48;
      row = digit >= 0 && digit <= 9 ? row * 10 + digit : NaN;
    }
    this.#row = row - 1;
    this.#column = column - 1;
  }

  #readFormula(attributes: Attributes, source: string): FormulaText | undefined {
    const { t: type, si, ref } = attributes;
    const position = { row: this.#row, column: this.#column };
    if (type === 'dataTable') {
      const table = readDataTable(attributes, this.#areaFilled('a data table', ref));
      if (table) this.#sink.defineDataTable?.(table);
      if (table) this.#noteFilled(table.area);
      else this.#context.omissions.addCaveat('dataTable', this.#name, position);
      return undefined;
    }
    if (source.trim() === '') {
      if (type !== 'shared') return undefined;
      const shared = this.#sharedFormulas.get(si);
      if (!shared) this.#context.omissions.addCaveat('lostFormula', this.#name, position);
      return shared;
    }
    if (source.length > MAX_SAVED_FORMULA_LENGTH) {
      throw this.#cellFault(`a formula of over ${counted(MAX_SAVED_FORMULA_LENGTH)} characters`);
    }
    const text = detached(decodeText(source.startsWith('=') ? source.slice(1) : source));
    const formula = {
      text,
      row: this.#row,
      column: this.#column,
      mode: type === 'array' ? this.#startArray(ref) : 'legacy',
    };
    if (type === 'shared' && (ref !== undefined || !this.#sharedFormulas.has(si)))
      this.#sharedFormulas.set(si, formula);
    return formula;
  }

  #areaFilled(what: string, ref = cellName(this.#row, this.#column)): Area {
    const area = parseAreaName(ref);
    if (area?.top !== this.#row || area.left !== this.#column) {
      throw this.#cellFault(`${what} for ${quoted(ref)}, which is not a range that starts there`);
    }
    if (cellCount(area) > MAX_ARRAY_CELLS) {
      throw this.#cellFault(`${what} for ${areaName(area)}, over the limit of ${counted(MAX_ARRAY_CELLS)} cells`);
    }
    return area;
  }

  #noteFilled(area: Area): void {
    for (let column = area.left; column <= area.right; column++) this.#arrayRows[column] = area;
  }

  #startArray(ref: string | undefined): ArrayMode {
    const area = this.#areaFilled('an array formula', ref);
    this.#noteFilled(area);
    // Cell metadata has one use: it marks the array formulas that spill.
    return this.#cell.cm === undefined ? { rows: height(area), columns: width(area) } : 'dynamic';
  }

  #finishCell(): void {
    const row = this.#row;
    const column = this.#column;
    const latest = this.#arrayRows[column];
    const array = latest && latest.top <= row && row <= latest.bottom ? latest : undefined;
    if (this.#formula) this.#sink.formula(row, column, this.#formula);
    if (this.#formula || array) {
      this.#sink.savedValue?.(row, column, this.#value(), array);
    } else {
      const value = this.#value();
      if (value !== null) this.#sink.value(row, column, value);
      if (typeof value === 'string' && LOOKS_LIKE_NUMBER.test(value) && this.#numberFormat !== '@') {
        this.#context.omissions.addCaveat('numberAsText', this.#name, { row, column });
      }
    }
    this.#formats.cell(row, column, this.#style);
  }

  get #numberFormat(): string | undefined {
    return this.#context.styles[this.#style]?.number;
  }

  #value(): Scalar {
    const text = this.#valueText;
    const type = this.#cell.t;
    if (this.#inlineText !== undefined) return this.#inlineText;
    if (text === undefined) return null;
    if (type === 'str' || type === 'inlineStr') return detached(decodeText(text));
    const trimmed = text.trim();
    if (trimmed === '') return null;
    switch (type) {
      case 's':
        return this.#sharedString(trimmed);
      case 'b':
        return isTrue(trimmed.toLowerCase());
      case 'e':
        return this.#context.richErrors[Number(this.#cell.vm)] ?? CellError.of(trimmed) ?? VALUE;
      case 'd':
        return this.#date(trimmed);
      default:
        return this.#number(trimmed);
    }
  }

  #sharedString(index: string): string {
    const text = this.#context.strings[Number(index)];
    if (text === undefined) throw this.#cellFault(`text number ${quoted(index)}, which the workbook does not have`);
    return text;
  }

  /** A date that serial numbers cannot express, such as one before 1900, stays as text. */
  #date(text: string): Scalar {
    const date = parseIso(text, this.#context.dates1904);
    if (date && this.#numberFormat === undefined) this.#sink.numberFormat(this.#row, this.#column, date.format);
    return date?.value ?? detached(text);
  }

  #number(text: string): Scalar {
    const number = Number(text);
    // Adding zero turns a negative zero into zero.
    if (Number.isFinite(number)) return number + 0;
    if (!Number.isNaN(number) || /^[-+]?(nan|inf)$/i.test(text)) return NUM;
    throw this.#cellFault(`${quoted(text)} where a number should be`);
  }

  #fault(predicate: string): FileFault {
    return new FileFault(`sheet ${quoted(this.#name)} ${predicate}`);
  }

  #cellFault(content: string): FileFault {
    return new FileFault(`cell ${cellName(this.#row, this.#column)} of sheet ${quoted(this.#name)} holds ${content}`);
  }
}
