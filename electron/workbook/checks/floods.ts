/** Random updates of one column from many replicas, and what the document's own registers make of them. */
import type { SheetRig } from '../../addon/sheet-engine.ts';
import { CellRegisters } from '../document/registers.ts';
import type { Random } from '../numeric/random.ts';
import { Boxes, TextList } from '../values/boxes.ts';
import { Mark, Updates, unpackStamp, type RankedStamp } from '../values/updates.ts';

const REPLICAS = 5;

export interface Flood {
  readonly count: number;
  readonly cells: number;
  /** Half of the updates are aimed at this many of the cells, which are spread evenly. */
  readonly busyCells: number;
  /** Few times make for many ties and repeats. */
  readonly times: number;
}

type Visit = (row: number, stamp: RankedStamp, value: number | null) => void;

/** Equal stamps of a cell come with equal values, as they are one operation delivered twice. */
export const valueFor = (row: number, { lamport, rank }: RankedStamp): number | null =>
  (row + lamport + rank) % 16 === 0 ? null : row + lamport / 64 + rank / 1024;

export function pour({ count, cells, busyCells, times }: Flood, random: Random, visit: Visit): Updates {
  const updates = new Updates(new TextList(), count, 1);
  for (let i = 0; i < count; i++) {
    const row = random.chance(0.5)
      ? random.between(0, busyCells - 1) * Math.floor(cells / busyCells)
      : random.between(0, cells - 1);
    const stamp = { lamport: random.between(1, times), rank: random.between(1, REPLICAS), marks: 0 };
    const value = valueFor(row, stamp);
    updates.add(0, row, 0, stamp, value);
    visit(row, stamp, value);
  }
  return updates;
}

/** Throws unless each of the rig's cells has the stamp that `expected` gives, unlocked and with its own value. */
export function checkRig(rig: SheetRig, cells: number, expected: (row: number) => RankedStamp | undefined): void {
  const values = new Boxes(new TextList(), cells);
  const stamps = new BigUint64Array(cells);
  rig.read(values.doubles, stamps);
  for (let row = 0; row < cells; row++) {
    const want = expected(row);
    const got = unpackStamp(stamps[row]!);
    const isRight =
      got.lamport === (want?.lamport ?? 0) && got.rank === (want?.rank ?? 0) && (got.marks & Mark.Locked) === 0;
    if (!isRight || values.get(row) !== (want ? valueFor(row, want) : null)) {
      throw new Error(
        `cell ${row} has ${JSON.stringify([got, values.get(row)])} where ${JSON.stringify(want)} should have won`,
      );
    }
  }
}

/** The document's merge. */
export class Reference {
  readonly #registers = new CellRegisters<RankedStamp>();

  readonly take: Visit = (row, stamp) => {
    this.#registers.write(0, row, row + 1, {
      stamp: { lamport: stamp.lamport, replica: String(stamp.rank) },
      content: stamp,
    });
  };

  readonly winnerAt = (row: number): RankedStamp | undefined => this.#registers.get(0, row);
}
