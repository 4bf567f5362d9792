import { describe, expect, it } from 'vitest';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { exchange, pair } from './support.ts';

describe('replicas', () => {
  it('keep a formula pointing at its cells when rows are inserted elsewhere meanwhile', () => {
    const [ann, bob] = pair();
    ann.set('A1:A3', '5');
    exchange(ann, bob);
    ann.run({ type: 'insertLines', axis: 'rows', index: 1, count: 2 });
    bob.set('B2:B3', '=A1+SUM(A$1:A2)');
    exchange(ann, bob);
    expect(bob.inputs()).toEqual(['A1 5', 'A4 5', 'A5 5', 'B4 =A1+SUM(A$1:A4)', 'B5 =A4+SUM(A$1:A5)']);
  });

  it('keep both of two rows inserted at one place', () => {
    const [ann, bob] = pair();
    for (const [replica, text] of [
      [ann, 'ann'],
      [bob, 'bob'],
    ] as const) {
      replica.run({ type: 'insertLines', axis: 'rows', index: 0, count: 1 });
      replica.set('A1', text);
    }
    exchange(ann, bob);
    expect(
      ann
        .contents()[0]!
        .cells.map(({ text }) => text)
        .sort(),
    ).toEqual(['ann', 'bob']);
  });

  it('give a cell to the later Lamport time, and then to the higher replica id', () => {
    const [low, high] = pair();
    low.set('A1', 'low');
    high.set('A1:A2', 'high');
    low.set('A2', 'later');
    exchange(low, high);
    expect(low.inputs()).toEqual(['A1 high', 'A2 later']);
  });

  it('keep an edit of a cell beside a concurrent change of its format', () => {
    const [ann, bob] = pair();
    ann.set('A1', '0.5');
    bob.run({ type: 'setNumberFormat', area: areaNamed('A1'), format: '0%' });
    exchange(ann, bob);
    expect(ann.contents()[0]!.cells[0]!.text).toBe('50%');
  });

  it('undo only their own edits, and spare what another has written since', () => {
    const [ann, bob] = pair();
    ann.set('A1:A3', 'ann');
    exchange(ann, bob);
    bob.set('A2', 'bob');
    exchange(ann, bob);
    ann.run({ type: 'undo' });
    exchange(ann, bob);
    expect(bob.inputs()).toEqual(['A2 bob']);
  });

  it('get back an edit made in a row while it was deleted', () => {
    const [ann, bob] = pair();
    ann.run({ type: 'deleteLines', axis: 'rows', index: 0, count: 1 });
    bob.set('A1', 'kept');
    exchange(ann, bob);
    expect(bob.inputs()).toEqual([]);
    ann.run({ type: 'undo' });
    exchange(ann, bob);
    expect(bob.inputs()).toEqual(['A1 kept']);
  });

  it('tell apart two sheets that were given one name', () => {
    const [ann, bob] = pair();
    for (const replica of [ann, bob]) replica.run({ type: 'addSheet', name: 'Plan' });
    exchange(ann, bob);
    expect(ann.contents().map(({ name }) => name)).toEqual(['Sheet1', 'Other', 'Plan', 'Plan (2)']);
  });

  it('send a fill of a million rows in under a kilobyte', () => {
    const [ann] = pair();
    ann.set('B1:B1000000', '=A1*$C$1');
    expect(ann.sent.flat().reduce((bytes, part) => bytes + part.length, 0)).toBeLessThan(1000);
  });
});
