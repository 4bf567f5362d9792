/**
 * Many small groups that native code keeps and runs as one graph of cells, since ordering them here would cost a
 * hundred times as much as evaluating them. To the rest of the graph it is one node.
 */
import type { NativeWebRun, SheetEngine } from '../../addon/sheet-engine.ts';
import { cellArea, cellCount, hull, type Area } from '../../api/grid.ts';
import type { WebProgram, WebPrograms } from '../fast/web-program.ts';
import { lineAt } from '../formula/formula.ts';
import type { Region } from './area-index.ts';
import type { Group } from './graph.ts';

/** One cell of a group. */
export interface WebCell {
  readonly group: Group;
  readonly area: Area;
}

const byColumn = (a: Region, b: Region): number =>
  a.sheet - b.sheet || a.area.left - b.area.left || a.area.top - b.area.top;

/** Joins the areas that continue each other downward. */
function runsOf(groups: readonly Group[]): Region[] {
  const runs: { sheet: number; area: Area }[] = [];
  for (const { sheet, area } of groups.toSorted(byColumn)) {
    const last = runs.at(-1);
    const { left, right, bottom = NaN } = last?.area ?? {};
    if (last?.sheet === sheet && left === area.left && right === area.right && bottom + 1 === area.top) {
      last.area = hull(last.area, area);
    } else {
      runs.push({ sheet, area });
    }
  }
  return runs;
}

export class Web implements Disposable {
  readonly groups: readonly Group[];
  readonly cells: number;
  /** Exactly its cells. */
  readonly runs: readonly Region[];
  /** For each sheet, the area that holds its cells there. */
  readonly bounds: readonly Region[];
  /** Set once an edit has taken one of its groups. It can then still be asked who reads what, but must not run. */
  isFrayed = false;
  readonly #engine: SheetEngine;
  readonly #number: number;
  /** For each node: its group, row and column. */
  readonly #nodes: Int32Array;

  /** Each group must have a program. */
  constructor(groups: readonly Group[], programs: WebPrograms, engine: SheetEngine) {
    this.groups = groups;
    this.cells = groups.reduce((sum, { area }) => sum + cellCount(area), 0);
    this.runs = runsOf(groups);
    this.bounds = [...Map.groupBy(this.runs, ({ sheet }) => sheet)].map(([sheet, runs]) => ({
      sheet,
      area: runs.map(({ area }) => area).reduce(hull),
    }));
    this.#engine = engine;
    this.#nodes = new Int32Array(3 * this.cells);
    this.#number = this.#define(groups.map(({ calculation }) => programs.for(calculation)!));
  }

  get isAcyclic(): boolean {
    return this.#engine.isAcyclic(this.#number);
  }

  cellOf(node: number): WebCell {
    const nodes = this.#nodes;
    return { group: this.groups[nodes[3 * node]!]!, area: cellArea(nodes[3 * node + 1]!, nodes[3 * node + 2]!) };
  }

  /** The nodes that read the area, perhaps with repeats, and at most `limit` of them. */
  readersOf({ sheet, area }: Region, limit: number): number[] {
    return this.#engine.readersInWeb(this.#number, sheet, area.left, area.right, area.top, area.bottom, limit);
  }

  /** Native code knows by itself which cells have been written since the last time. */
  run(): NativeWebRun {
    return this.#engine.runWeb(this.#number);
  }

  [Symbol.dispose](): void {
    this.#engine.removeWeb(this.#number);
  }

  #define(programs: readonly WebProgram[]): number {
    const numbers = new Map([...new Set(programs)].map((program, number) => [program, number]));
    const named = this.groups.reduce((sum, { area }, i) => sum + cellCount(area) * (1 + programs[i]!.operandCount), 0);
    const programOfNode = new Uint32Array(this.cells);
    const cells = new Int32Array(3 * named);
    let [node, at] = [0, 0];
    const name = (sheet: number, row: number, column: number): void => {
      cells[at++] = sheet;
      cells[at++] = column;
      cells[at++] = row;
    };

    this.groups.forEach(({ sheet, area, calculation }, index) => {
      const program = programs[index]!;
      for (let column = area.left; column <= area.right; column++) {
        for (let row = area.top; row <= area.bottom; row++, node++) {
          programOfNode[node] = numbers.get(program)!;
          this.#nodes[3 * node] = index;
          this.#nodes[3 * node + 1] = row;
          this.#nodes[3 * node + 2] = column;
          name(sheet, row, column);
          for (const { slot, down, across } of program.operands) {
            const { sheet: read, rows, columns } = calculation.references[slot]!;
            const top = Math.min(lineAt(rows[0], row), lineAt(rows[1], row));
            name(read, top + down, Math.min(lineAt(columns[0], column), lineAt(columns[1], column)) + across);
          }
        }
      }
    });
    return this.#engine.addWeb({ programs: [...numbers.keys()], programOfNode, cells });
  }
}
