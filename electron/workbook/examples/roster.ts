/** A mixed-integer programme, laid out as a manager would. The people are made up. */
import type { Author } from '../authoring.ts';
import { DECISION, HEADING, INPUT, RESULT, RIGHT, writeTitle } from './looks.ts';

const DAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
const STAFF: readonly (readonly [name: string, pay: number, fewest: number, most: number])[] = [
  ['Amara', 132, 3, 5],
  ['Bilal', 118, 3, 5],
  ['Chen', 124, 3, 5],
  ['Dalia', 141, 2, 5],
  ['Emil', 109, 2, 4],
  ['Farah', 127, 3, 5],
  ['Goran', 115, 2, 3],
  ['Hana', 136, 2, 5],
];

/** The names go down from the row under `top`. */
function writeShift(author: Author, title: string, top: number, needed: readonly number[]): void {
  const [first, last] = [top + 1, top + STAFF.length];
  author.rows(`A${top}`, [
    [title, ...DAYS],
    ...STAFF.map(([name]) => [name, ...DAYS.map(() => 0)]),
    ['On duty'],
    ['Needed', ...needed],
  ]);
  author.type(`B${last + 1}:H${last + 1}`, `=SUM(B${first}:B${last})`);
  author.style(`A${top}:H${top}`, HEADING);
  author.style(`B${top}:H${last + 2}`, { horizontal: 'center' });
  author.style(`B${first}:H${last}`, DECISION);
  author.style(`A${last + 1}:H${last + 1}`, RESULT);
  author.style(`B${last + 2}:H${last + 2}`, INPUT);
}

export function writeRoster(author: Author): void {
  writeTitle(
    author,
    'Shift roster',
    'A 1 puts someone on a shift. Nobody works twice in a day, or early after a late.',
  );
  writeShift(author, 'Early', 4, [2, 2, 2, 2, 3, 3, 2]);
  writeShift(author, 'Late', 16, [2, 2, 2, 2, 3, 3, 1]);

  author.rows('J4', [['Shift pay', 'Fewest', 'Most', 'Shifts'], ...STAFF.map(([, ...terms]) => terms), [], ['Cost']]);
  author.type('M5:M12', '=SUM(B5:H5,B17:H17)');
  author.type('M14', '=SUMPRODUCT(J5:J12,M5:M12)', '#,##0');
  author.style('J4:M4', { ...HEADING, ...RIGHT });
  author.style('J5:L12', INPUT);
  author.style('J14:M14', { ...RESULT, ...RIGHT });

  author.rows('A28', [['Shifts that day', ...DAYS], ...STAFF.map(([name]) => [name])]);
  author.type('B29:H36', '=B5+B17');
  author.rows('A38', [['Late, then early', ...DAYS.slice(0, -1)], ...STAFF.map(([name]) => [name])]);
  author.type('B39:G46', '=B17+C5');
  author.style('A28:H28 A38:G38', HEADING);
  author.style('B28:H46', { horizontal: 'center' });
  author.widths([124, ...DAYS.map(() => 48), 24, 80, 68, 60, 68]);
  author.model({
    objective: { goal: 'min', cell: 'M14' },
    decisions: [
      { cells: 'B5:H12', kind: 'binary' },
      { cells: 'B17:H24', kind: 'binary' },
    ],
    constraints: [
      { left: 'B13:H13', relation: '>=', right: 'B14:H14' },
      { left: 'B25:H25', relation: '>=', right: 'B26:H26' },
      { left: 'M5:M12', relation: '>=', right: 'K5:K12' },
      { left: 'M5:M12', relation: '<=', right: 'L5:L12' },
      { left: 'B29:H36', relation: '<=', right: '1' },
      { left: 'B39:G46', relation: '<=', right: '1' },
    ],
    nonNegative: true,
  });
}
