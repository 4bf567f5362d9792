/** The XML of one worksheet, a row at a time. Texts go inline, so that nothing grows with the sheet. */
import { tokenize } from '@borgar/fx/xlsx';
import { areaName, cellArea, cellCount, cellName, type Area } from '../../../api/grid.ts';
import { CALC, CIRC, isError, SPILL, VALUE, type Scalar } from '../../values/scalar.ts';
import type { ExportedCell, SheetSource } from '../exchange.ts';
import { FileFault, quoted } from '../../../platform/file-faults.ts';
import { autoFilterXml } from './auto-filter.ts';
import { dataTableXml } from './data-tables.ts';
import { encodeText } from './escapes.ts';
import { FormatWriter } from './format-writer.ts';
import { spellForFile } from './formula-spelling.ts';
import { MAIN_NAMESPACE, ROLES, XML_DECLARATION } from './namespaces.ts';
import { cellObjection } from './objections.ts';
import { isPlainFormula } from './plain-formula.ts';
import { RICH_ERRORS } from './rich-errors.ts';
import type { StyleTable } from './style-table.ts';

type Formula = NonNullable<ExportedCell['formula']>;

/** A cell's value cannot be one of these in a file. Excel recalculates on opening, and finds the first two again. */
const UNSPELLABLE_ERRORS = [SPILL, CALC, CIRC];

const ROW_NUMBERS = /(?<=[A-Z$])[1-9]\d*(?![\w.(])/g;

/** What an element adds to its cell: attributes, and content. */
type Markup = readonly [attributes: string, content: string];

const NO_MARKUP: Markup = ['', ''];

function valueMarkup(value: Scalar, isResult: boolean): Markup {
  if (value === null) return NO_MARKUP;
  if (typeof value === 'number') return ['', `<v>${value}</v>`];
  if (typeof value === 'boolean') return [' t="b"', `<v>${Number(value)}</v>`];
  if (isError(value)) return [' t="e"', `<v>${(UNSPELLABLE_ERRORS.includes(value) ? VALUE : value).code}</v>`];
  const content = `${value === value.trim() ? '' : ' xml:space="preserve"'}>${encodeText(value)}`;
  return isResult ? [' t="str"', `<v${content}</v>`] : [' t="inlineStr"', `<is><t${content}</t></is>`];
}

function filledArea({ mode, array }: Formula, top: number, left: number): Area {
  if (typeof mode === 'string') return array ?? cellArea(top, left);
  return { top, left, bottom: top + mode.rows - 1, right: left + mode.columns - 1 };
}

class CellWriter {
  readonly #styles: StyleTable;
  /** For each column, what was learnt from its last formula. It holds for all that differ only in row numbers. */
  readonly #lastFormulas: ({ shape: string; isPlain: boolean; isSpelledAsTyped: boolean } | undefined)[] = [];
  /** For each column, the last row that an array formula fills. */
  readonly #arrayEnds: number[] = [];

  constructor(styles: StyleTable) {
    this.#styles = styles;
  }

  xml(row: number, { column, value, formula, dataTable }: ExportedCell, style: string): string {
    if (dataTable) {
      const [type, valueXml] = valueMarkup(value, true);
      const isFirst = row === dataTable.area.top && column === dataTable.area.left;
      return `<c r="${cellName(row, column)}"${style}${type}>${isFirst ? dataTableXml(dataTable) : ''}${valueXml}</c>`;
    }
    const [type, valueXml] = valueMarkup(value, formula !== undefined || row <= (this.#arrayEnds[column] ?? -1));
    const [metadata, formulaXml] = formula ? this.#formulaMarkup(formula, row, column) : this.#constantMarkup(value);
    return `<c r="${cellName(row, column)}"${style}${type}${metadata}>${formulaXml}${valueXml}</c>`;
  }

  /** No recalculation would find a constant's error again. */
  #constantMarkup(value: Scalar): Markup {
    if (!isError(value) || !RICH_ERRORS.includes(value)) return NO_MARKUP;
    this.#styles.hasRichErrors = true;
    return [` vm="${RICH_ERRORS.indexOf(value) + 1}"`, ''];
  }

  #formulaMarkup(formula: Formula, row: number, column: number): Markup {
    const { isPlain, isSpelledAsTyped } = this.#examine(formula.text, column);
    const text = encodeText(isSpelledAsTyped ? formula.text : spellForFile(tokenize(formula.text)));
    const area = filledArea(formula, row, column);
    const isDynamic = formula.mode === 'dynamic';
    if (formula.mode === 'legacy' || (isDynamic && isPlain && cellCount(area) === 1)) return ['', `<f>${text}</f>`];
    for (let each = area.left; each <= area.right; each++) this.#arrayEnds[each] = area.bottom;
    return [isDynamic ? ' cm="1"' : '', `<f t="array" ref="${areaName(area)}">${text}</f>`];
  }

  #examine(text: string, column: number) {
    const shape = text.replace(ROW_NUMBERS, '1');
    const last = this.#lastFormulas[column];
    if (last?.shape === shape) return last;
    const tokens = tokenize(text);
    const found = { shape, isPlain: isPlainFormula(tokens), isSpelledAsTyped: spellForFile(tokens) === text };
    return (this.#lastFormulas[column] = found);
  }
}

function tablesXml({ tables = [] }: SheetSource): string {
  const parts = tables.map((_, index) => `<tablePart xmlns:r="${ROLES}" r:id="rId${index + 1}"/>`);
  return parts.length > 0 ? `<tableParts count="${parts.length}">${parts.join('')}</tableParts>` : '';
}

export function* sheetXml(sheet: SheetSource, styles: StyleTable, onRow: (row: number) => void): Generator<string> {
  const last = cellName(Math.max(sheet.rowCount - 1, 0), Math.max(sheet.columnCount - 1, 0));
  yield `${XML_DECLARATION}<worksheet xmlns="${MAIN_NAMESPACE}"><dimension ref="A1:${last}"/>`;
  const formats = new FormatWriter(sheet, styles);
  yield `${formats.head}<sheetData>`;
  const writer = new CellWriter(styles);
  for (const { row, cells } of formats.rows(sheet.rows())) {
    let xml = `<row r="${row + 1}"${formats.rowAttributes}>`;
    for (const cell of cells) {
      const objection = cellObjection(cell);
      if (objection)
        throw new FileFault(`cell ${cellName(row, cell.column)} of sheet ${quoted(sheet.name)} ${objection}`);
      xml += writer.xml(row, cell, formats.styleAttribute(cell));
    }
    yield `${xml}</row>`;
    if (row < sheet.rowCount) onRow(row);
  }
  yield `</sheetData>${autoFilterXml(sheet.filter)}${formats.tail}${tablesXml(sheet)}</worksheet>`;
}
