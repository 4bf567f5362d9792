import { expect, it } from 'vitest';
import { standingOf } from '../../electron/api/covering-job.ts';
import { cell } from '../../electron/api/covering.ts';
import { knownBounds } from '../../electron/covering/bounds/bounds.ts';
import { describeWithShared, sharedTable } from '../support/shared-data.ts';

const boundsOf = (axes: number[], radius: number, rest = {}) => knownBounds(cell.parse({ axes, radius, ...rest }));

describeWithShared('covering', 'the published table', () => {
  it('is matched on every row, with the axes in any order and later work credited', () => {
    const authors = { marosi: 'Marosi', gijswijt: 'Gijswijt', florath: 'Florath', fohn: 'Fohn', raval: 'Raval' };
    const rows = sharedTable('covering/known-bounds.csv');
    expect(rows.length).toBeGreaterThan(1400);
    for (const row of rows) {
      const listed = row.axes!.split('x').map(Number);
      for (const axes of [listed, listed.toReversed(), [...listed.slice(1), listed[0]!]]) {
        const found = knownBounds({
          axes,
          radius: Number(row.R),
          metric: row.metric!,
          goal: 'covering',
          multiplicity: 1,
        });
        expect([found?.lower, found?.upper], JSON.stringify(row)).toEqual([Number(row.lower), Number(row.upper)]);
        for (const [key, name] of Object.entries(authors)) {
          expect(found!.source.includes(name), JSON.stringify(row)).toBe(row.source!.includes(key));
        }
      }
    }
  });
});

it('knows nothing of cells that the tables leave out', () => {
  expect(boundsOf([3, 3, 3, 3], 1)).toMatchObject({ lower: 9, upper: 9 });
  for (const other of [{ multiplicity: 2 }, { goal: 'packing' }, { metric: 'knight' }, { metric: 'torus_linf' }]) {
    expect(boundsOf([3, 3, 3, 3], 1, other)).toBeUndefined();
  }
  expect(boundsOf([3, 3, 3, 3], 0)).toBeUndefined();
  expect(boundsOf([3, 3, 2, 2, 2], 2)).toBeUndefined();
  expect(boundsOf([5, 4, 3], 1)).toBeUndefined();
  expect(boundsOf([28, 28], 1, { metric: 'lee' })).toBeUndefined();
});

it('calls a code a minimum only at the lower bound or with a proof, and never a record', () => {
  const table = { lowerBound: 71, upperBound: 73 };
  expect([70, 71, 72, 73, 74].map((words) => standingOf(words, table))).toEqual([
    'smaller than the table',
    'minimum',
    'smaller than the table',
    'equal to the table',
    'larger than the table',
  ]);
  expect(standingOf(73, { ...table, proof: 'complete' })).toBe('minimum');
  expect(standingOf(73, { goal: 'packing', proof: 'complete' })).toBe('maximum');
  expect(standingOf(73, {})).toBeUndefined();
});
