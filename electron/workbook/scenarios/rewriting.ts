/**
 * Turns one cell's formula into one that is filled down a column of a layout. What does not vary is worked out once,
 * a cell that varies becomes its column, and a range that varies is written out or gathered.
 */
import { cellCount, height, width, type Axis } from '../../api/grid.ts';
import { Obstacle, REASONS, demand, lacksFunction } from '../fast/obstacles.ts';
import { literal, type Call, type Expression } from '../formula/expression.ts';
import { isDraw } from '../functions/volatile.ts';
import type { Region } from '../model/area-index.ts';
import { BLOCK_ROWS, type Statistic } from '../reference/fold.ts';
import type { Draft } from './draft.ts';
import { draw } from './draws.ts';
import { isSumOfElements, sumElements } from './elements.ts';
import { pinned } from './layout.ts';
import { foldRange } from './totals.ts';

const LONGEST_GATHERED = 1024;

const FOLDS = new Map<string, Statistic>(Object.entries({ MIN: 'min', MAX: 'max', AND: 'all', OR: 'any' } as const));
/** These take the values of a range in order, whatever its shape. */
const LISTING =
  /^(?:NPV|MEDIAN|LARGE|SMALL|COUNTA|(?:PERCENTILE|QUARTILE)(?:\.INC|\.EXC)?|(?:STDEV|VAR)(?:\.[SP]|P)?)$/;
/** These ask where a cell is, which a layout changes. */
const LOCATING = new Set(['ROW', 'COLUMN', 'ROWS', 'COLUMNS', 'ISREF']);

const call = (name: string, operands: readonly Expression[]): Call => ({ type: 'call', name, operands });

const overVaryingRange = (name: string): string => `${name} has no fast form over a range that varies.`;

function lineOf({ sheet, area }: Region, axis: Axis, offset: number): Region {
  const [top, left] = [area.top + offset, area.left + offset];
  return { sheet, area: axis === 'rows' ? { ...area, top, bottom: top } : { ...area, left, right: left } };
}

/** Throws an Obstacle for what only the reference can evaluate. */
export class Rewriter {
  readonly #draft: Draft;

  constructor(draft: Draft) {
    this.#draft = draft;
  }

  readonly rewrite = (node: Expression): Expression => {
    const draft = this.#draft;
    if (node.type === 'missing' || node.type === 'literal') return node;
    if (!draft.varies(node)) return draft.constant(node);
    if (node.type === 'reference') {
      const { sheet, area } = draft.regionOf(node)!;
      demand(cellCount(area) === 1, REASONS.arrayResult);
      return draft.cellAt({ sheet, row: area.top, column: area.left });
    }
    if (node.type === 'call') return this.#call(node);
    if (node.type === 'unary') return { ...node, operands: [this.rewrite(node.operands[0])] };
    demand(node.type === 'binary', node.type === 'sheets' ? REASONS.runOfSheets : REASONS.variables);
    return { ...node, operands: [this.rewrite(node.operands[0]), this.rewrite(node.operands[1])] };
  };

  /** The range that the argument is, if that has several cells and any of them varies. */
  #varyingRange(node: Expression | undefined): Region | undefined {
    const region = this.#draft.regionOf(node);
    return region && cellCount(region.area) > 1 && this.#draft.varies(node!) ? region : undefined;
  }

  #call(node: Call): Expression {
    const { name, operands } = node;
    if (LOCATING.has(name) && operands.every(({ type }) => type === 'reference')) return this.#draft.constant(node);
    demand(!LOCATING.has(name) && name !== 'SINGLE', lacksFunction(name));
    if (isDraw(node)) return draw(this.#draft, node, operands.map(this.rewrite));
    const isPlain = name !== 'SUMPRODUCT' && !operands.some((operand) => this.#varyingRange(operand));
    if (isPlain) return call(name, operands.map(this.rewrite));
    if (isSumOfElements(name)) return sumElements(this.#draft, node, this.rewrite);
    if (LISTING.test(name)) return this.#withLists(node);
    const statistic = FOLDS.get(name);
    if (statistic) return call(name, this.#summaries(statistic, operands));
    switch (name) {
      case 'SUM':
        return this.#sum(operands);
      case 'COUNT':
        return this.#count(operands);
      case 'AVERAGE':
        return { type: 'binary', operator: '/', operands: [this.#sum(operands), this.#count(operands)] };
      case 'VLOOKUP':
      case 'HLOOKUP':
        return this.#tableLookup(node, name === 'VLOOKUP' ? 'columns' : 'rows');
      case 'INDEX':
        return this.#index(node);
      case 'MATCH':
        return this.#draft.apart(this.#withLines(node, [1]));
      case 'XLOOKUP':
        return this.#withLines(node, [1, 2]);
      default:
        throw new Obstacle(overVaryingRange(name));
    }
  }

  /** For a statistic that order does not round. */
  #summaries(statistic: Statistic, operands: readonly Expression[]): Expression[] {
    return operands.map((operand) => {
      const range = this.#varyingRange(operand);
      return range ? foldRange(this.#draft, statistic, range) : this.rewrite(operand);
    });
  }

  #sum(operands: readonly Expression[]): Expression {
    const total = operands.reduce<Expression[]>((before, operand) => {
      const range = this.#varyingRange(operand);
      if (!range) return [...before, this.rewrite(operand)];
      return [foldRange(this.#draft, 'sum', range, before.length > 0 ? call('SUM', before) : undefined)];
    }, []);
    return total.length === 1 ? total[0]! : call('SUM', total);
  }

  #count(operands: readonly Expression[]): Expression {
    const summaries = this.#summaries('count', operands);
    return call(
      'SUM',
      summaries.map((summary, i) => (this.#varyingRange(operands[i]) ? summary : call('COUNT', [summary]))),
    );
  }

  #line(name: string, line: Region, gathers = this.#draft.workshop.variation.touches(line)): Expression {
    if (!gathers) return this.#draft.refer(pinned(line, 'area'));
    const isLine = height(line.area) === 1 || width(line.area) === 1;
    demand(isLine && cellCount(line.area) <= LONGEST_GATHERED, overVaryingRange(name));
    return this.#draft.refer(this.#draft.workshop.layout.gather(line));
  }

  /** A taller range would be summed in blocks, and its copy would not. */
  #withLists({ name, operands }: Call): Expression {
    const rewritten = operands.map((operand, place) => {
      const range = this.#varyingRange(operand);
      if (!range) return this.rewrite(operand);
      const isList = name === 'NPV' ? place > 0 : place === 0;
      demand(
        isList && height(range.area) <= BLOCK_ROWS && cellCount(range.area) <= LONGEST_GATHERED,
        overVaryingRange(name),
      );
      return this.#draft.refer(this.#draft.workshop.layout.gather(range));
    });
    return call(name, rewritten);
  }

  /** The arguments at the places are rows or columns of one shape. */
  #withLines({ name, operands }: Call, places: readonly number[]): Expression {
    const lines = places.map((place) => this.#draft.regionOf(operands[place]));
    const shapes = new Set(lines.map((line) => line && `${height(line.area)} ${width(line.area)}`));
    demand(shapes.size === 1 && lines[0], overVaryingRange(name));
    return call(
      name,
      operands.map((operand, place) =>
        places.includes(place) ? this.#line(name, lines[places.indexOf(place)]!, true) : this.rewrite(operand),
      ),
    );
  }

  /** The line of the table that an argument picks, which must be the same in all scenarios. */
  #picked(name: string, table: Region, axis: Axis, position: Expression | undefined): Expression {
    const known = position && this.rewrite(position);
    const offset = known?.type === 'literal' && typeof known.value === 'number' ? Math.trunc(known.value) - 1 : -1;
    demand(offset >= 0 && offset < (axis === 'rows' ? height : width)(table.area), overVaryingRange(name));
    return this.#line(name, lineOf(table, axis, offset));
  }

  #tableLookup({ name, operands }: Call, across: Axis): Expression {
    const [key, source, position, sorted = literal(true)] = operands;
    const whole = this.#varyingRange(source);
    const mode = sorted.type === 'missing' ? literal(false) : this.rewrite(sorted);
    const isSorted = mode.type === 'literal' ? mode.value : undefined;
    demand(whole && operands.length <= 4, overVaryingRange(name));
    demand(typeof isSorted === 'number' || typeof isSorted === 'boolean', REASONS.computedMode);
    // No exact match lies among the blanks at the foot of whole columns.
    const table = isSorted || across === 'rows' ? whole : this.#draft.workshop.variation.filledPart(whole);
    const keys = this.#line(name, lineOf(table, across, 0));
    const match = call('MATCH', [this.rewrite(key!), keys, literal(isSorted ? 1 : 0)]);
    return call('INDEX', [this.#picked(name, table, across, position), this.#draft.apart(match)]);
  }

  #index(node: Call): Expression {
    const [source, down, across] = node.operands;
    if (node.operands.length === 2) return this.#withLines(node, [0]);
    const table = this.#varyingRange(source);
    demand(table && node.operands.length === 3, REASONS.indexArea);
    return this.#draft.varies(across!)
      ? call('INDEX', [this.#picked('INDEX', table, 'rows', down), this.rewrite(across!)])
      : call('INDEX', [this.#picked('INDEX', table, 'columns', across), this.rewrite(down!)]);
  }
}
