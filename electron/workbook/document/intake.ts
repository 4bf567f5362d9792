import { writeAt, type Batch, type BatchObserver } from './batch.ts';
import type { Document } from './document.ts';
import { MOST_RECENT_WRITES } from './recent-writes.ts';

/** The whole lineage comes first, so that its writes can be settled in any order. */
export function takeBatch(document: Document, batch: Batch, observer?: BatchObserver): void {
  const { causality, recentWrites } = document;
  const { replicas } = batch.lineage;
  const known = replicas.map((replica) => causality.clockOf(replica));
  const authors = replicas.map((replica) => causality.authorOf(replica));
  const changes = [...batch.changes].filter(({ stamp }) => !document.has(stamp));
  causality.extend(batch.lineage);
  for (const { change, stamp } of changes) document.apply(change, stamp);
  observer?.afterChanges(changes.map(({ change }) => change));

  const isFlood = batch.singleCells > MOST_RECENT_WRITES;
  for (const strip of batch.strips()) {
    const { sheet, column, rows, times, valueWords } = strip;
    const { cells } = document.sheet(sheet);
    cells.column(column).singles.reserve(rows.subarray(0, strip.length));
    for (let i = 0; i < strip.length; i++) {
      const place = strip.authors[i]!;
      if (times[i]! <= known[place]!) continue;
      if (cells.writeOne(column, rows[i]!, authors[place]!, times[i]!, valueWords, i)) observer?.afterWin(strip, i);
      if (!isFlood) recentWrites.add(writeAt(strip, i, replicas));
    }
  }
  if (isFlood) recentWrites.forget(causality.clocks);
}
