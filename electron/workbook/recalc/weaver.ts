/** Makes webs of the small groups in a plan, and mends or gives up those that edits have spoilt. */
import { cellCount, height } from '../../api/grid.ts';
import { WebPrograms } from '../fast/web-program.ts';
import type { Graph, Group } from '../model/graph.ts';
import { Web } from '../model/web.ts';
import type { ValueStore } from '../values/value-store.ts';
import { FEWEST_FAST_ROWS, type FastPath } from './fast-runner.ts';
import { dirtyCells, findsPrecedents, nodesOf, type Task } from './plan.ts';
import type { Dirty, DirtyWeb } from './propagation.ts';

/** Ordering and evaluating fewer cells than this one by one takes a few milliseconds. */
const FEWEST_WOVEN: Readonly<Record<FastPath, number>> = { auto: 512, always: 4, never: Infinity };
/** A dirty cell costs as much here as looking at this many costs native code. */
const LOOKS_PER_CELL = 2048;

const isWeb = (node: Dirty): node is DirtyWeb => 'web' in node;

export class Weaver {
  readonly #graph: Graph;
  readonly #store: ValueStore;
  readonly #programs: WebPrograms;
  readonly #fewest: number;

  constructor(graph: Graph, store: ValueStore, policy: FastPath) {
    this.#graph = graph;
    this.#store = store;
    this.#programs = new WebPrograms(store.texts);
    this.#fewest = FEWEST_WOVEN[policy];
  }

  /** How many of its cells may be dirty before running the whole web is the quicker. */
  readonly mostTakenSingly = (web: Web): number => Math.max(this.#fewest / 8, web.cells / LOOKS_PER_CELL);

  /** Most often the small groups of a sheet just loaded make one sound web. Trying that first spares ordering them. */
  weaveNewGroups(): void {
    const { newGroups } = this.#graph;
    if (newGroups.length < this.#fewest) return;
    this.#graph.replaceWebs([], this.#acyclicWebOf(newGroups.filter((group) => this.#suits(group))));
  }

  /**
   * No path may leave a web and come back to it. So small groups go by how many other tasks lie on the longest path to
   * them, and each such stratum is one web. Returns whether it made any.
   */
  weave(tasks: readonly Task[]): boolean {
    if (tasks.length < this.#fewest) return false;
    const strata: Group[][] = [];
    for (const task of tasks) {
      // What these read is not known yet, so nothing after them can be put in order.
      if (task.members.some(findsPrecedents)) break;
      const nodes = nodesOf(task);
      const stratum = nodes.reduce((deepest, node) => Math.max(deepest, node.stratum), 0);
      const group = this.#looseGroupOf(task);
      if (group) (strata[stratum] ??= []).push(group);
      for (const { readers } of nodes) {
        for (const reader of readers) reader.stratum = Math.max(reader.stratum, group ? stratum : stratum + 1);
      }
    }
    const webs = strata.filter((groups) => groups.length >= this.#fewest).map((groups) => this.#webOf(groups));
    if (webs.length > 0) this.#graph.replaceWebs([], webs);
    return webs.length > 0;
  }

  /** Returns whether it changed a web, which makes the plan void. */
  mend(tasks: readonly Task[]): boolean {
    let isUnordered = false;
    for (const task of tasks) {
      isUnordered ||= task.members.some(findsPrecedents);
      if (task.kind !== 'web') continue;
      const webs = task.knot.filter(isWeb).map(({ web }) => web);
      if (task.knot.length === 1 && !task.web.isFrayed && !isUnordered) continue;
      this.#graph.replaceWebs(webs, isUnordered ? [] : this.#join(task.knot));
      return true;
    }
    return false;
  }

  /** A formula typed into a web reads it and is read by it, and so joins it. Returns no web if that cannot be. */
  #join(knot: readonly Dirty[]): Web[] {
    if (!knot.every((node) => isWeb(node) || (!node.spills && this.#suits(node.group)))) return [];
    return this.#acyclicWebOf(knot.flatMap((node) => (isWeb(node) ? this.#graph.groupsOf(node.web) : node.group)));
  }

  #acyclicWebOf(groups: readonly Group[]): Web[] {
    if (groups.length < this.#fewest) return [];
    const web = this.#webOf(groups);
    if (web.isAcyclic) return [web];
    web[Symbol.dispose]();
    return [];
  }

  #looseGroupOf({ kind, members }: Task): Group | undefined {
    if (kind !== 'independent') return undefined;
    const { group, spills } = members[0]!;
    return !spills && dirtyCells(members) === cellCount(group.area) && this.#suits(group) ? group : undefined;
  }

  #suits(group: Group): boolean {
    return (
      height(group.area) < FEWEST_FAST_ROWS &&
      !this.#graph.webOf(group) &&
      this.#programs.for(group.calculation) !== null
    );
  }

  #webOf(groups: readonly Group[]): Web {
    return new Web(groups, this.#programs, this.#store.engine);
  }
}
