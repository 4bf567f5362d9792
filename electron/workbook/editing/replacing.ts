/** Replace and Replace All. A changed cell is read as if it were typed again, but text never becomes a formula. */
import { WHOLE_SHEET, cellArea, cellName, height, type Area } from '../../api/grid.ts';
import { Refusal } from '../../api/refusal.ts';
import { MAX_TEXT_LENGTH, type Command } from '../../api/workbook.ts';
import { counted } from '../../platform/file-faults.ts';
import type { Document } from '../document/document.ts';
import { numberFormatAt, piecesIn, type Piece } from '../document/reading.ts';
import { sameFormula, type Formula } from '../formula/formula.ts';
import type { Place } from '../formula/scanner.ts';
import type { Region } from '../model/area-index.ts';
import { sheetById } from '../sheet-names.ts';
import type { Steps } from '../slices.ts';
import { Boxes } from '../values/boxes.ts';
import { readInput, writeInput } from '../values/display.ts';
import type { Workbook } from '../workbook.ts';
import { isFormula, readFormula } from './entry.ts';
import { formulaInput, matchesIn, mayMatch, sheetsOf, type Match } from './finding.ts';
import type { Plan, Write } from './plan.ts';
import { Runs } from './runs.ts';
import { SearchPattern } from './search-pattern.ts';
import { bandsOf, stripsOf } from './strips.ts';

/** More changes than this in one strip are written as one block, with the values between them. */
const MAX_SEPARATE_WRITES = 16;

class Replacement implements Plan {
  readonly writes: Write[] = [];
  region: Region | undefined;
  replaced = 0;
  readonly #document: Document;
  readonly #pattern: SearchPattern;
  readonly #replacement: string;

  constructor(document: Document, pattern: SearchPattern, replacement: string) {
    this.#document = document;
    this.#pattern = pattern;
    this.#replacement = replacement;
  }

  add(sheet: number, piece: Piece): void {
    if (piece.kind === 'formula' && this.#addAlike(sheet, piece.area, piece.formula)) return;
    const changes = matchesIn(this.#pattern, this.#document, sheet, piece).flatMap((match) => {
      const text = this.#rewrite(match, match.text);
      return text === match.text ? [] : { ...match, text };
    });
    if (!changes[0]) return;
    this.#count(changes[0], changes.length);
    if (piece.kind === 'formula') this.#addFormulas(sheet, piece.formula, changes);
    else if (changes.length > MAX_SEPARATE_WRITES) this.#addValues(piece, changes);
    else for (const change of changes) this.#addValues(piece, [change]);
  }

  #count({ sheet, row, column }: Place, cells: number): void {
    this.region ??= { sheet, area: cellArea(row, column) };
    this.replaced += cells;
  }

  #rewrite(own: Place, text: string): string {
    const result = this.#pattern.replace(text, this.#replacement);
    if (result !== text && result.length > MAX_TEXT_LENGTH)
      this.#refuse(own, `it would be longer than ${counted(MAX_TEXT_LENGTH)} characters`);
    return result;
  }

  #refuse({ sheet, row, column }: Place, cause: string): never {
    const name = this.#document.sheetNames.get(sheet)!;
    throw new Refusal(`Nothing was replaced, because of ${cellName(row, column)} on "${name}": ${cause}.`);
  }

  #read(own: Place, text: string, { template }: Formula): Formula {
    const formula = readFormula(this.#document, own, text, template.mode);
    return 'fault' in formula ? this.#refuse(own, `its formula could not be read, as ${formula.fault}`) : formula;
  }

  /** Deals with a filled formula from its two ends, if they show that all of it changes alike. */
  #addAlike(sheet: number, area: Area, formula: Formula): boolean {
    const first = { sheet, row: area.top, column: area.left };
    const input = formulaInput(this.#document, formula, first);
    if (!mayMatch(this.#pattern, input)) return true;
    const text = this.#rewrite(first, input);
    if (!this.#pattern.ignoresRows || text === input || !isFormula(text)) return false;
    const last = { ...first, row: area.bottom };
    const result = this.#read(first, text, formula);
    const lastText = this.#rewrite(last, formulaInput(this.#document, formula, last));
    if (!sameFormula(result, this.#read(last, lastText, formula))) return false;
    this.#count(first, height(area));
    this.writes.push((transaction) => transaction.setFormula(sheet, area, result));
    return true;
  }

  #addFormulas(sheet: number, original: Formula, changes: readonly Match[]): void {
    const formulas = new Runs(sameFormula);
    for (const change of changes) {
      const area = cellArea(change.row, change.column);
      if (isFormula(change.text)) formulas.add(area, this.#read(change, change.text, original));
      else this.#addValues({ kind: 'scalar', area, value: null }, [change]);
    }
    for (const { area, content } of formulas) this.writes.push((to) => to.setFormula(sheet, area, content));
  }

  #addValues(piece: Exclude<Piece, { kind: 'formula' }>, changes: readonly Match[]): void {
    const { texts, dates1904 } = this.#document;
    const { sheet, row: top, column } = changes[0]!;
    const values = new Boxes(texts, changes.at(-1)!.row - top + 1);
    for (let i = 0; i < values.length; i++)
      values.set(i, piece.kind === 'scalar' ? piece.value : piece.values.get(top - piece.area.top + i));

    const formats = new Runs<string>();
    for (const { row, text } of changes) {
      const code = numberFormatAt(this.#document, sheet, row, column);
      const old = values.get(row - top);
      // Text such as 007, which needs an apostrophe to be typed, keeps it.
      const staysText = typeof old === 'string' && (text.startsWith("'") || writeInput(old, code, dates1904) !== old);
      const { value, format } = readInput(staysText && text !== '' ? `'${text}` : text, code, dates1904);
      values.set(row - top, value);
      if (format !== undefined && code === null) formats.add(cellArea(row, column), format);
    }
    this.writes.push((transaction) => {
      transaction.setValues(sheet, top, column, values);
      for (const { area, content } of formats) transaction.setNumberFormat(sheet, area, content);
    });
  }
}

export function* planReplacement(workbook: Workbook, command: Command & { type: 'replace' }): Steps<Plan> {
  const { document } = workbook;
  const { query, area } = command;
  const first = sheetById(document, command.sheet);
  const bands = (area ? [first] : sheetsOf(document, query, first)).flatMap((sheet) =>
    bandsOf(workbook, { sheet, area: area ?? WHOLE_SHEET }),
  );
  const plan = new Replacement(document, new SearchPattern(query), command.replacement);
  for (const [strip, done] of stripsOf(bands)) {
    for (const piece of piecesIn(document, strip.sheet, strip.area)) plan.add(strip.sheet, piece);
    yield done;
  }
  return plan;
}
