/** The formulas that some outputs depend on, as whole groups, up to the inputs. */
import { WHOLE_SHEET, cellCount, intersection, subtract, type Area } from '../../api/grid.ts';
import { someNode } from '../formula/expression.ts';
import { reach } from '../formula/formula.ts';
import { AreaIndex, type Region } from '../model/area-index.ts';
import { Graph, type Group } from '../model/graph.ts';
import { anchorOf } from '../model/spills.ts';
import { regionAt, type Origin, type Question } from './question.ts';

/** A larger range is taken to have blanks, rather than read. */
const MOST_INSPECTED_CELLS = 4096;

const mayGiveArray = ({ calculation: { mode, expression, references } }: Group): boolean =>
  mode === 'dynamic' &&
  someNode(expression, (node) =>
    node.type === 'reference'
      ? references[node.slot]?.form !== 'cell'
      : node.type === 'binary'
        ? node.operator === ':'
        : node.type !== 'literal' && node.type !== 'unary',
  );

/** The smallest array from a cell of `own` that touches the target, if one can. */
function smallestSpill(own: Area, target: Area): Area | undefined {
  if (own.top > target.bottom || own.left > target.right) return undefined;
  const top = Math.min(own.bottom, Math.max(own.top, target.top));
  const left = Math.min(own.right, Math.max(own.left, target.left));
  return { top, left, bottom: Math.max(top, target.top), right: Math.max(left, target.left) };
}

export class Cone {
  /** The groups that need not be read by anything, but might spill into something that is. */
  readonly spillers: Region[] = [];
  /** What scenarios were seen to read that the workbook itself does not. */
  readonly found: Region[] = [];
  readonly #origin: Origin;
  readonly #inputs = new AreaIndex<null>();
  /** Each group of the workbook, and what the inputs leave of it. */
  readonly #parts = new Map<Group, Group[]>();
  readonly #foundKeys = new Map<string, boolean>();
  readonly #arrayGroups = new Map<number, Group[]>();

  constructor(origin: Origin, { inputs, outputs, asker }: Question) {
    this.#origin = origin;
    for (const { sheet, area } of inputs.map(regionAt)) this.#inputs.add(sheet, area, null);
    if (asker) this.#parts.set(asker, []);
    this.#trace(outputs.map(regionAt));
  }

  /** Only grows. */
  get size(): number {
    return this.#parts.size;
  }

  /** A graph of its groups alone. */
  graph(): Graph {
    const graph = new Graph();
    for (const [group, parts] of this.#parts)
      for (const part of parts) graph.add(part, this.#origin.model.graph.observedBy(group));
    return graph;
  }

  /** Takes in cells that a scenario turned out to read. Returns whether any formula has a say in them. */
  include(region: Region): boolean {
    const { top, left, bottom, right } = region.area;
    const key = `${region.sheet} ${top} ${left} ${bottom} ${right}`;
    if (!this.#foundKeys.has(key)) {
      this.found.push({ sheet: region.sheet, area: region.area });
      this.#foundKeys.set(key, this.#trace([region]));
    }
    return this.#foundKeys.get(key)!;
  }

  /** Returns whether it met a formula. */
  #trace(queue: Region[]): boolean {
    const { graph, spills } = this.#origin.model;
    let isComputed = false;
    for (const region of queue) {
      const standing = graph.groupsIn(region.sheet, region.area);
      for (const group of [...standing, ...this.#spillersInto(region, standing)]) {
        isComputed = true;
        if (this.#parts.has(group)) continue;
        const parts = this.#withoutInputs(group);
        this.#parts.set(group, parts);
        for (const { sheet, area, calculation } of parts) {
          for (const reference of calculation.references)
            if (reference) queue.push({ sheet: reference.sheet, area: reach(reference, area) });
          // An earlier array that grows into these cells would displace it.
          for (const claim of spills.anchoredIn(sheet, area)) queue.push(claim);
        }
        if (parts.length > 0) for (const observed of graph.observedBy(group)) queue.push(observed);
      }
    }
    return isComputed;
  }

  #withoutInputs(group: Group): Group[] {
    return this.#inputs
      .search(group.sheet, group.area)
      .reduce((areas, input) => areas.flatMap((area) => subtract(area, input.area)), [group.area])
      .map((area) => ({ ...group, area }));
  }

  /** The groups whose arrays lie in the region, or would have room to with other inputs. */
  #spillersInto(region: Region, standing: readonly Group[]): Group[] {
    const { sheet, area } = region;
    const { graph, spills } = this.#origin.model;
    const claims = spills.claimsOn(sheet, area);
    const groups = claims.flatMap((claim) => graph.groupsIn(sheet, anchorOf(claim.area)));
    for (const claim of claims) this.spillers.push({ sheet, area: anchorOf(claim.area) });
    if (claims.length === 0 && this.#isFull(region, standing)) return groups;

    if (!this.#arrayGroups.has(sheet))
      this.#arrayGroups.set(sheet, graph.groupsIn(sheet, WHOLE_SHEET).filter(mayGiveArray));
    for (const group of this.#arrayGroups.get(sheet)!) {
      const spill = smallestSpill(group.area, area);
      if (!spill || !spills.hasRoom(sheet, spill)) continue;
      groups.push(group);
      this.spillers.push(group);
    }
    return groups;
  }

  #isFull({ sheet, area }: Region, standing: readonly Group[]): boolean {
    const cells = cellCount(area);
    if (standing.reduce((sum, group) => sum + cellCount(intersection(group.area, area)!), 0) === cells) return true;
    if (cells > MOST_INSPECTED_CELLS) return false;
    const values = this.#origin.store.read(sheet, area);
    return values.doubles.every((_, index) => !values.isBlank(index));
  }
}
