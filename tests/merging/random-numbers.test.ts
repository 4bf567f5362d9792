import { expect, it } from 'vitest';
import { Random } from '../../electron/workbook/numeric/random.ts';
import { exchange, replicas, type Replica } from './support.ts';

it('replicas draw the same random numbers from the same edits, in whatever order those arrive', () => {
  const [ann, bob, ...others] = replicas(8) as [Replica, Replica, ...Replica[]];
  ann.set('A1:A40', '=NORM.INV(RAND(),0,1)');
  ann.set('B1', '=PERCENTILE(A:A,0.9)+RAND()');
  ann.run({ type: 'insertLines', axis: 'rows', index: 5, count: 2 });
  bob.set('C1:C40', '=RANDBETWEEN(1,1000000)');
  bob.run({ type: 'insertLines', axis: 'columns', index: 0, count: 1 });
  exchange(ann, bob);
  expect(new Set(ann.contents()[0]!.cells.map(({ number }) => number)).size).toBe(81);

  const random = new Random(3);
  for (const replica of others) {
    const waiting = [...ann.sent, ...bob.sent];
    while (waiting.length > 0) {
      const next = random.between(0, waiting.length - 1);
      if (replica.receive(waiting[next]!)) waiting.splice(next, 1);
    }
    expect(replica.contents()).toEqual(ann.contents());
  }
});
