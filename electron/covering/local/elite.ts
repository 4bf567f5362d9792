/** The best codes so far, each with its group. One is worked on for longer, or is handed down to a subgroup. */
import type { Group } from '../../addon/covering-crew.ts';
import type { Random } from '../../workbook/numeric/random.ts';
import { drawSubgroup } from '../symmetry/families.ts';
import { costOf, type Scope } from './scope.ts';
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

  /** Of equal codes, those that have had most work leave first. */
  admit(member: Member): void {
    this.#members.push({ ...member, cost: costOf(this.#scope.cell, member.words.length) });
    this.#members.sort((first, second) => first.cost - second.cost || first.trials - second.trials).splice(PLACES);
  }

  next(random: Random): Errand | null {
    const member = mostOwed(this.#members, STEEPNESS, ({ work }) => work);
    if (!member) return null;
    const patience = 2 * luby(member.trials++);
    const work = member.work * patience;
    member.spent += work;
    let { group } = member;
    while (this.#scope.given === 'auto' && random.chance(group === member.group ? 0.7 : 0.3))
      group = drawSubgroup(group, random);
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
}
