/** Tries fresh groups. An arm is a family at one order, and arms get work by the best code that each has found. */
import { crc32 } from 'node:zlib';
import type { Finding, Group } from '../../addon/covering-crew.ts';
import type { Random } from '../../workbook/numeric/random.ts';
import { familiesOf, type Family, trivialGroup } from '../symmetry/families.ts';
import { range } from '../symmetry/permutations.ts';
import { costOf, firstWork, fits, idealSize, type Scope } from './scope.ts';
import { luby, mostOwed } from './shares.ts';

/** A trial, and what is to be done with its finding. */
export interface Errand {
  readonly group: Group;
  readonly dissolves?: boolean;
  readonly start: Float64Array;
  readonly patience: number;
  /** A guess. */
  readonly work: number;
  /** Returns whether the finding deserves more work. */
  settle(finding: Finding): boolean;
}

export interface ArmRecord {
  cost: number | null;
  spent: number;
  trials: number;
  failures: number;
}

interface Arm extends ArmRecord {
  readonly family: Family;
  readonly order: number;
  /** Whether its groups only make starts for a search with none. */
  readonly dissolves: boolean;
  /** What the next trial is expected to take. */
  work: number;
}

/** An arm that has found nothing is dropped after this many trials. A draw that gives no group is a part of one. */
const MOST_FAILURES = 6;
const MISSED_DRAW = 1 / 16;
const MOST_DISSOLVED_ORBITS = 8;
const MOST_TUNINGS = 2000;
const STEEPNESS = 1;

const UNTRIED: ArmRecord = { cost: null, spent: 0, trials: 0, failures: 0 };

type Course = Pick<Arm, 'family' | 'order' | 'dissolves'>;

const nameOf = ({ family, order }: Course): string => `${family.name} ${order}`;

function onlyFamily(name: string, group: Group): Family {
  return { name, tables: group.translations ? 'quotient' : 'space', highestOrder: () => 1, draw: () => group };
}

/** A code with much structure, even a poor one, often shrinks further than a good code with none. */
function dissolving(scope: Scope, courses: readonly Course[]): Course[] {
  const structured = courses.filter(({ order }) => order * MOST_DISSOLVED_ORBITS >= idealSize(scope));
  return [...Map.groupBy(structured, ({ order }) => order)].map(([order, alike]) => ({
    family: {
      ...onlyFamily('dissolved', trivialGroup(scope.space)),
      draw: (_, random) => random.pick(alike).family.draw(order, random),
    },
    order,
    dissolves: true,
  }));
}

/** Each family's orders are dealt round, by a rule that holds on any machine. No share is left without a group. */
function shareOf({ share }: Scope, courses: Course[]): Course[] {
  if (!share) return courses;
  const own = courses.filter(
    ({ family, order }) => (crc32(family.name) + Math.log2(order)) % share.count === share.index,
  );
  return own.length > 0 ? own : courses;
}

/** The families and orders that fit. */
export function armsOf(scope: Scope): Course[] {
  const { given, space } = scope;
  const only = (name: string, group: Group): Course[] => [
    { family: onlyFamily(name, group), order: 1, dissolves: false },
  ];
  if (typeof given !== 'string') return fits(scope, 'space', space.points) ? only('given', given) : [];
  const orders = range(Math.floor(Math.log2(space.points))).map((doublings) => 2 ** (doublings + 1));
  const drawn = (given === 'auto' ? familiesOf(space) : []).flatMap((family) =>
    orders
      .filter((order) => order <= family.highestOrder(idealSize(scope)) && fits(scope, family.tables, order))
      .map((order) => ({ family, order, dissolves: false })),
  );
  const trivial = trivialGroup(space);
  return [
    ...(fits(scope, trivial.translations ? 'quotient' : 'space', 1) ? only('trivial', trivial) : []),
    ...shareOf(scope, [...drawn, ...(fits(scope, 'space', 1) ? dissolving(scope, drawn) : [])]),
  ];
}

export class Scouts {
  readonly #scope: Scope;
  readonly #arms: readonly Arm[];

  constructor(scope: Scope, saved: Readonly<Record<string, ArmRecord>> = {}) {
    this.#scope = scope;
    this.#arms = armsOf(scope).map((course) => ({
      ...course,
      ...UNTRIED,
      ...saved[nameOf(course)],
      work: firstWork(scope, course.family.tables, course.dissolves ? 1 : course.order),
    }));
  }

  get isSpent(): boolean {
    return this.#live.length === 0;
  }

  /** Null if the arm whose turn it was drew no group. A `hasty` errand is for a first code, and does not judge its arm. */
  next(mostWork: number, hasty: boolean, random: Random): Errand | null {
    const arm = mostOwed(this.#live, STEEPNESS, ({ work }) => work);
    if (!arm) return null;
    const { work } = arm;
    const group = arm.family.draw(arm.order, random);
    arm.spent += group ? work : MISSED_DRAW * work;
    if (!group) {
      arm.failures += MISSED_DRAW;
      return null;
    }
    return {
      group: this.#tuned(
        group,
        hasty || arm.dissolves ? work / 16 : Math.min(Math.max(mostWork, work / 4), arm.spent / 4),
      ),
      dissolves: arm.dissolves,
      start: new Float64Array(),
      patience: hasty ? 0 : luby(arm.order === 1 ? arm.trials++ : Math.floor(arm.trials++ / 4)),
      work,
      settle: ({ size, work: taken }) => {
        arm.spent += taken - work;
        arm.work += (taken - arm.work) / 4;
        if (size === 0) arm.failures++;
        else if (!hasty) arm.cost = Math.min(arm.cost ?? Infinity, costOf(this.#scope.cell, size));
        return true;
      },
    };
  }

  save(): Record<string, ArmRecord> {
    const record = ({ cost, spent, trials, failures }: Arm): ArmRecord => ({ cost, spent, trials, failures });
    return Object.fromEntries(this.#arms.map((arm) => [nameOf(arm), record(arm)]));
  }

  get #live(): Arm[] {
    return this.#arms.filter(({ cost, failures }) => cost !== null || failures < MOST_FAILURES);
  }

  /** Spends about this much work on the choice of translations. */
  #tuned({ generators, translations }: Group, work: number): Group {
    if (!translations || (translations.generators.length === 0 && translations.order === 1))
      return { generators, translations };
    const each = 2 * this.#scope.space.ballSize + (translations.loose.length > 0 ? 3e4 : 1e6);
    return { generators, translations: { ...translations, tunings: Math.min(MOST_TUNINGS, Math.floor(work / each)) } };
  }
}
