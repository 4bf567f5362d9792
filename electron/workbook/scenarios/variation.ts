/** The cells of a cone that can differ between scenarios, and an order in which to evaluate them. */
import { cellArea, cellCount, intersection, type Area } from '../../api/grid.ts';
import { counted } from '../../platform/file-faults.ts';
import { reach } from '../formula/formula.ts';
import type { Place } from '../formula/scanner.ts';
import { AreaIndex, type Region } from '../model/area-index.ts';
import type { Graph, Group } from '../model/graph.ts';
import { stronglyConnected } from '../recalc/components.ts';
import { keyOf } from '../recalc/on-demand.ts';
import { propagate } from '../recalc/propagation.ts';
import type { Cone } from './cone.ts';
import { Unbatchable, regionAt, type Origin, type Question } from './question.ts';

/** Laying out this many cells takes about a tenth of a second, which even a few scenarios can afford. */
const FEW_CELLS = 2048;
const MOST_CELLS = 12_000;
/** A running total reads the square of its length. */
const MOST_READS = 2 ** 22;

export interface VaryingCell extends Place {
  readonly group: Group;
  /** The cell, or the array that it spills in the workbook. */
  readonly area: Area;
  /** What it reads that varies, in whole or in part. */
  readonly reads: readonly Region[];
}

export class Variation {
  /** Those that the outputs need, each after those that it reads. */
  readonly cells: readonly VaryingCell[];
  readonly #origin: Origin;
  readonly #graph: Graph;
  /** An input has no group. */
  readonly #varying = new AreaIndex<{ group?: Group; isSpill?: true }>();
  readonly #known = new Map<number, VaryingCell>();
  readonly #mostCells: number;
  #reads = 0;

  constructor(origin: Origin, { inputs, outputs, redraws, scenarios = Infinity }: Question, cone: Cone) {
    const { spills } = origin.model;
    const graph = cone.graph();
    this.#origin = origin;
    this.#graph = graph;
    const changed = inputs.map(regionAt);
    for (const { sheet, area } of changed) this.#varying.add(sheet, area, {});
    const dirty = propagate({ graph, spills }, redraws ? [...changed, ...graph.volatile] : changed, () => 0);
    for (const { group, areas } of dirty.filter((node) => 'group' in node)) {
      for (const area of areas) {
        this.#varying.add(group.sheet, area, { group });
        for (const claim of spills.anchoredIn(group.sheet, area))
          if (claim.placed) this.#varying.add(group.sheet, claim.area, { group, isSpill: true });
      }
    }
    // One at a time, a tall group costs about as much as a single cell.
    this.#mostCells = Math.min(Math.max(FEW_CELLS, scenarios * dirty.length), MOST_CELLS);
    this.cells = this.#order([...outputs.map(regionAt), ...new Set(cone.spillers)]);
  }

  touches({ sheet, area }: Region): boolean {
    return this.#varying.hasAnyIn(sheet, area);
  }

  /** Every row from this one on is blank in all scenarios. */
  filledEnd(sheet: number, left: number, right: number): number {
    const end = this.#origin.store.filledEnd(sheet, left, right);
    return this.#varying
      .search(sheet, { top: end, left, bottom: Infinity, right })
      .reduce((latest, { area }) => Math.max(latest, area.bottom + 1), end);
  }

  /** The rows below it are blank in all scenarios. It keeps at least one. */
  filledPart({ sheet, area }: Region): Region {
    const end = this.filledEnd(sheet, area.left, area.right);
    return { sheet, area: { ...area, bottom: Math.max(Math.min(area.bottom, end - 1), area.top) } };
  }

  #order(wanted: readonly Region[]): VaryingCell[] {
    const circular = (): Error => new Unbatchable('Formulas between the inputs and the results refer to each other.');
    const components = stronglyConnected(this.#cellsIn(wanted), (cell) => {
      const precedents = this.#cellsIn(cell.reads);
      if (precedents.includes(cell)) throw circular();
      return precedents;
    });
    if (components.some(({ length }) => length > 1)) throw circular();
    return components.flat().reverse();
  }

  #cellsIn(regions: readonly Region[]): VaryingCell[] {
    const cells: VaryingCell[] = [];
    for (const region of regions) {
      for (const { area, value } of this.#varying.search(region.sheet, region.area)) {
        if (!value.group) continue;
        const read = value.isSpill ? cellArea(area.top, area.left) : intersection(area, region.area)!;
        this.#reads += cellCount(read);
        if (this.#reads > MOST_READS) throw new Unbatchable('The formulas read too many cells that vary.');
        for (let row = read.top; row <= read.bottom; row++)
          for (let column = read.left; column <= read.right; column++) cells.push(this.#cell(value.group, row, column));
      }
    }
    return cells;
  }

  #cell(group: Group, row: number, column: number): VaryingCell {
    const { sheet, calculation } = group;
    const key = keyOf({ sheet, row, column });
    let cell = this.#known.get(key);
    if (cell) return cell;
    if (calculation.whatIf) throw new Unbatchable('The results depend on another data table.');
    if (this.#known.size === this.#mostCells)
      throw new Unbatchable(
        `More than ${counted(this.#mostCells)} cells vary, so each scenario is a batch of its own.`,
      );
    const own = cellArea(row, column);
    const reads = calculation.references
      .flatMap((reference): Region | [] => (reference ? { sheet: reference.sheet, area: reach(reference, own) } : []))
      .concat(this.#graph.observedBy(group))
      .filter((read) => this.touches(read));
    const area = this.#origin.model.spills.covering(sheet, row, column) ?? own;
    this.#known.set(key, (cell = { sheet, row, column, group, area, reads }));
    return cell;
  }
}
