/** Replaces the names, structured references and runs of sheets in a formula by what they stand for. */
import { MAX_COLUMNS, MAX_ROWS, WHOLE_SHEET, cellArea, intersection, type Area, type Axis } from '../../api/grid.ts';
import type { BoundFormula } from '../document/changes.ts';
import type { Document } from '../document/document.ts';
import { projectName } from '../document/reading.ts';
import { bodyOf, columnOf, tableAround, type Table } from '../document/tables.ts';
import { EXCEL_ROWS } from '../files/xlsx/excel.ts';
import { literal, someNode, type Call, type Expression, type Structured } from '../formula/expression.ts';
import { fixed, spanOf, type Edge, type Formula, type Reference, type Span } from '../formula/formula.ts';
import { unquoteSheet, type Place } from '../formula/scanner.ts';
import { FUNCTIONS } from '../functions/registry.ts';
import { foldCase } from '../values/coercion.ts';
import { NAME, REF, VALUE } from '../values/scalar.ts';

/** Names that stand for names can multiply without end. */
const MAX_EXPANSIONS = 256;

const OWN_LINE: Edge = { base: 0, step: 1 };

/** The first and last rows of the sections, which the parser allows only if they adjoin. */
function rowsOf(table: Table, sections: readonly string[]): [number, number] {
  const { area } = table;
  const body = bodyOf(table);
  const has = (section: string): boolean => sections.includes(section) || sections.includes('all');
  const hasBody = has('data') || sections.length === 0;
  return [
    has('headers') ? area.top : hasBody ? body.top : body.bottom + 1,
    has('totals') ? area.bottom : hasBody ? body.bottom : body.top - 1,
  ];
}

/** The name of a function may stand for the LAMBDA that calls it, as in `BYROW(A1:C9, SUM)`. */
function withLambda({ name, operands }: Call): readonly Expression[] {
  const last = operands.at(-1);
  const length = FUNCTIONS.get(name)?.lambdaArity?.(operands.length);
  if (length === undefined || last?.type !== 'name' || !FUNCTIONS.has(last.name.toUpperCase())) return operands;
  const parameters = Array.from({ length }, (_, i) => String(i));
  const variables = parameters.map((parameter) => ({ type: 'variable', name: parameter }) as const);
  const body = { type: 'call', name: last.name.toUpperCase(), operands: variables } as const;
  return operands.with(-1, { type: 'lambda', parameters, required: length, operands: [body] });
}

export class Expansion {
  readonly references: (Reference | null)[] = [];
  /** The names that hold a LAMBDA. They may use themselves, so they are not written out where they are used. */
  readonly definitions: Expression[] = [];
  /** The cells for which the formula expands as it does for its own. */
  validIn = WHOLE_SHEET;
  readonly #document: Document;
  readonly #own: Place;
  readonly #defined = new Map<BoundFormula, number>();
  #expansions = 0;

  constructor(document: Document, own: Place) {
    this.#document = document;
    this.#own = own;
  }

  expand({ template, references }: Formula): Expression {
    const visit = (node: Expression): Expression => {
      if (node.type === 'reference') return this.#reference(references[node.slot] ?? null);
      if (node.type === 'name') return this.#name(node.name) ?? literal(NAME);
      if (node.type === 'structured') return this.#structured(node);
      if (!('operands' in node)) return node;
      if (node.type !== 'call') return { ...node, operands: node.operands.map(visit) } as Expression;
      return this.#call({ ...node, operands: withLambda(node).map(visit) });
    };
    return visit(template.expression);
  }

  #call(call: Call): Expression {
    const callee = FUNCTIONS.has(call.name) ? undefined : this.#name(call.name);
    return callee ? { type: 'apply', operands: [callee, ...call.operands] } : call;
  }

  #reference(reference: Reference | null): Expression {
    if (reference?.through === undefined) return { type: 'reference', slot: this.references.push(reference) - 1 };
    const sheets = this.#document.sheetsFrom(reference.sheet, reference.through);
    const operands = sheets.map((sheet) => this.#reference({ ...reference, sheet, through: undefined }));
    return { type: 'sheets', operands };
  }

  #name(written: string): Expression | undefined {
    const document = this.#document;
    const bang = written.lastIndexOf('!');
    const scope = bang < 0 ? this.#own.sheet : document.findSheet(unquoteSheet(written.slice(0, bang)));
    if (scope === undefined) return undefined;
    const name = written.slice(bang + 1);
    const bound = document.findName(scope, name) ?? document.findName(null, name);
    if (!bound) {
      const isTable = document.tables.has(foldCase(name));
      return isTable ? this.#structured({ type: 'structured', table: name, columns: [], sections: [] }) : undefined;
    }
    if (!someNode(bound.template.expression, ({ type }) => type === 'lambda'))
      return ++this.#expansions <= MAX_EXPANSIONS ? this.#meaningOf(bound) : literal(NAME);
    if (!this.#defined.has(bound)) {
      const index = this.#defined.size;
      this.#defined.set(bound, index);
      this.definitions[index] = this.#meaningOf(bound);
    }
    return { type: 'defined', index: this.#defined.get(bound)! };
  }

  #meaningOf(bound: BoundFormula): Expression {
    const { template, references } = projectName(this.#document, bound);
    const wrap = ([from, to]: Span, axis: Axis): Span => spanOf(this.#wrap(from, axis), this.#wrap(to, axis));
    return this.expand({
      template,
      references: references.map(
        (each) => each && { ...each, rows: wrap(each.rows, 'rows'), columns: wrap(each.columns, 'columns') },
      ),
    });
  }

  /** A name's relative reference is written for A1 and wraps around the sheet: XFD1 is the cell to the left. */
  #wrap(edge: Edge, axis: Axis): Edge {
    if (edge.step === 0) return edge;
    if (axis === 'columns') {
      const wraps = !this.#liesIn({ ...WHOLE_SHEET, right: MAX_COLUMNS - 1 - edge.base });
      return wraps ? { base: edge.base - MAX_COLUMNS, step: 1 } : edge;
    }
    // Our sheets go on where Excel's wrap, so the lower half of its rows is taken to mean upward.
    const isUpward = edge.base >= EXCEL_ROWS / 2 && edge.base < EXCEL_ROWS;
    const period = isUpward ? EXCEL_ROWS : MAX_ROWS;
    return this.#liesIn({ ...WHOLE_SHEET, bottom: period - 1 - edge.base })
      ? edge
      : { base: edge.base - period, step: 1 };
  }

  #structured({ table: name, columns, sections }: Structured): Expression {
    const table = name === '' ? this.#ownTable() : this.#document.tables.get(foldCase(name));
    const places = table && columns.map((column) => columnOf(table, column));
    if (!table || !places || places.includes(-1)) return literal(REF);
    const { sheet, area } = table;
    const [left, right] =
      places.length > 0 ? [area.left + Math.min(...places), area.left + Math.max(...places)] : [area.left, area.right];
    const isThisRow = sections.includes('this row');
    const [top, bottom] = rowsOf(table, isThisRow ? [] : sections);
    if (top > bottom) return literal(REF);
    if (isThisRow && !this.#liesIn({ ...WHOLE_SHEET, top, bottom })) return literal(VALUE);
    return this.#reference({
      sheet,
      qualified: true,
      form: left === right && (isThisRow || top === bottom) ? 'cell' : 'area',
      rows: isThisRow ? spanOf(OWN_LINE, OWN_LINE) : spanOf(fixed(top), fixed(bottom)),
      columns: spanOf(fixed(left), fixed(right)),
    });
  }

  #ownTable(): Table | undefined {
    const { sheet, row, column } = this.#own;
    const tables = [...this.#document.tables.values()];
    for (const table of tables) if (table.sheet === sheet) this.#liesIn(table.area);
    return tableAround(tables, sheet, cellArea(row, column));
  }

  /** Whether the formula's own cell is in the area. What is decided by that holds only where the answer is the same. */
  #liesIn(area: Area): boolean {
    const { row, column } = this.#own;
    const outside =
      (row < area.top && { bottom: area.top - 1 }) ||
      (row > area.bottom && { top: area.bottom + 1 }) ||
      (column < area.left && { right: area.left - 1 }) ||
      (column > area.right && { left: area.right + 1 });
    this.validIn = intersection(this.validIn, outside ? { ...WHOLE_SHEET, ...outside } : area)!;
    return !outside;
  }
}
