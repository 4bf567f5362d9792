/** Quadratic over binary cells with no constraint, from an edge list that can go to the Ising solvers as it is. */
import type { Author } from '../authoring.ts';
import { Random } from '../numeric/random.ts';
import { DECISION, HEADING, RESULT, RIGHT, writeTitle } from './looks.ts';

const [PEOPLE, RIVALRIES] = [40, 120];
const SIDES = `B5:B${4 + PEOPLE}`;
const column = (letter: string): string => `${letter}5:${letter}${4 + RIVALRIES}`;

export function writeMaxCut(author: Author): void {
  const random = new Random(3);
  const draw = (count: number): number => 1 + Math.floor(count * random.next());
  const edges = new Map<number, [from: number, to: number, weight: number]>();
  while (edges.size < RIVALRIES) {
    const [from, to] = [draw(PEOPLE), draw(PEOPLE)];
    if (from < to) edges.set(from * PEOPLE + to, [from, to, draw(9)]);
  }

  writeTitle(author, 'Max-Cut', 'Put each person in room 0 or room 1. A rivalry counts when its two people are apart.');
  author.rows('A4', [['Person', 'Room'], ...Array.from({ length: PEOPLE }, (_, index) => [index + 1, 0])]);
  author.rows('D4', [['From', 'To', 'Weight'], ...[...edges].sort(([a], [b]) => a - b).map(([, edge]) => edge)]);
  author.type('H4', 'Apart');
  author.type(column('H'), `=(INDEX($B$5:$B$${4 + PEOPLE},D5)-INDEX($B$5:$B$${4 + PEOPLE},E5))^2`);
  author.rows('J4', [
    ['The cut', ''],
    ['Rivalries parted', `=SUM(${column('H')})`],
    ['Weight of all', `=SUM(${column('F')})`],
    ['Weight parted', `=SUMPRODUCT(${column('F')},${column('H')})`],
  ]);
  author.style('A4:B4 D4:F4 H4 J4:K4', HEADING);
  author.style('A4 D4:F4 H4', RIGHT);
  author.style('B4', { horizontal: 'center' });
  author.style(SIDES, DECISION);
  author.style('J7:K7', RESULT);
  author.widths([72, 64, 24, 60, 60, 68, 24, 60, 24, 132, 68]);
  author.model({
    objective: { goal: 'max', cell: 'K7' },
    decisions: [{ cells: SIDES, kind: 'binary' }],
    constraints: [],
    nonNegative: true,
  });
}
