/** Linear over binary cells, so HiGHS proves the answer. */
import type { Author } from '../authoring.ts';
import { DECISION, HEADING, INPUT, RESULT, RIGHT, writeTitle } from './looks.ts';

const KIT: readonly (readonly [item: string, kilograms: number, litres: number, usefulness: number])[] = [
  ['Tent', 2.6, 9, 86],
  ['Sleeping bag', 1.4, 11, 78],
  ['Sleeping mat', 0.6, 4, 35],
  ['Stove and gas', 0.9, 3, 48],
  ['Food for three days', 2.4, 7, 92],
  ['Water filter', 0.4, 1, 44],
  ['Rain jacket', 0.5, 2, 52],
  ['Warm layer', 0.7, 5, 41],
  ['First aid kit', 0.4, 1.5, 39],
  ['Map and compass', 0.2, 0.5, 33],
  ['Head torch', 0.2, 0.5, 24],
  ['Camera', 1.3, 3, 37],
  ['Binoculars', 0.7, 1.5, 18],
  ['Folding chair', 1.1, 5, 21],
  ['Power bank', 0.5, 0.5, 19],
  ['Novel', 0.4, 1, 12],
];

export function writeKnapsack(author: Author): void {
  writeTitle(author, 'What to pack', 'A 1 under "Take" packs the item. The pack has limits on weight and on volume.');
  author.rows('A4', [['Item', 'Kilograms', 'Litres', 'Usefulness', 'Take'], ...KIT.map((item) => [...item, 0])]);
  author.format('B5:C20', '0.0');
  author.rows('G4', [
    ['The pack', 'Packed', 'Limit'],
    ['Kilograms', '=SUMPRODUCT(B5:B20,E5:E20)', 9],
    ['Litres', '=SUMPRODUCT(C5:C20,E5:E20)', 36],
    ['Usefulness', '=SUMPRODUCT(D5:D20,E5:E20)'],
  ]);
  author.format('H5:I6', '0.0');
  author.style('A4:E4 G4:I4', HEADING);
  author.style('B4:D4 H4:I4', RIGHT);
  author.style('E4', { horizontal: 'center' });
  author.style('E5:E20', DECISION);
  author.style('I5:I6', INPUT);
  author.style('G7:H7', RESULT);
  author.widths([164, 88, 68, 92, 64, 24, 96, 76, 64]);
  author.model({
    objective: { goal: 'max', cell: 'H7' },
    decisions: [{ cells: 'E5:E20', kind: 'binary' }],
    constraints: [{ left: 'H5:H6', relation: '<=', right: 'I5:I6' }],
    nonNegative: true,
  });
}
