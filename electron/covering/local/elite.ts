/** The best codes so far, each with its group. One is worked on for longer, or is handed down to a subgroup. */
import type { Group } from '../../addon/covering-crew.ts';
import type { Random } from '../../workbook/numeric/random.ts';
import { drawSubgroup, trivialGroup } from '../symmetry/families.ts';
import { costOf, firstWork, fits, type Scope } from './scope.ts';
import type { Errand } from './scouts.ts';
import { luby, mostOwed } from './shares.ts';

export interface Member {
  readonly group: Group;
  readonly words: Float64Array;
  /** What a trial on it is expected to take. */
  readonly work: number;
  spent: number;
  trials: number;
}

const PLACES = 24;
const STEEPNESS = 1;

export class Elite {
  readonly #scope: Scope;
  readonly #members: (Member & { readonly cost: number })[] = [];

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  /** The best first. */
  get members(): readonly Member[] {
    return this.#members;
  }

  /** The size that a code must reach to be admitted, once the places are full. */
  get lastSize(): number | undefined {
    return this.#members[PLACES - 1]?.words.length;
  }

  /** Of equal codes, those that have had most work leave first. */
  admit(member: Member): void {
    this.#members.push({ ...member, cost: costOf(this.#scope.cell, member.words.length) });
    this.#members.sort((first, second) => first.cost - second.cost || first.trials - second.trials).splice(PLACES);
  }

  next(mostWork: number, random: Random): Errand | null {
    const member = mostOwed(this.#members, STEEPNESS, ({ work }) => work);
    if (!member) return null;
    const patience = 2 * luby(member.trials++);
    const work = member.work * patience;
    member.spent += work;
    const group = this.#scope.given === 'auto' ? this.#subgroupOf(member.group, mostWork, random) : member.group;
    return {
      group,
      start: group === member.group && random.chance(0.5) ? new Float64Array() : member.words,
      patience,
      work,
      settle: ({ size, work: taken }) => {
        member.spent += Math.max(taken, member.work) - work;
        return costOf(this.#scope.cell, size) < member.cost;
      },
    };
  }

  /** It may be the group itself, and is sometimes the trivial group if that is cheap enough. */
  #subgroupOf(group: Group, mostWork: number, random: Random): Group {
    const scope = this.#scope;
    const mayDissolve = fits(scope, 'space', 1) && firstWork(scope, 'quotient', 1) <= 8 * mostWork;
    if (mayDissolve && random.chance(0.15)) return trivialGroup(scope.space);
    for (let chance = 0.7; random.chance(chance); chance = 0.3) group = drawSubgroup(group, random);
    return group;
  }
}
