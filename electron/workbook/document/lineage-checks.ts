/** Whether a part of the causal graph that came from elsewhere can be joined to a document's. */
import type { Lineage } from './causality.ts';
import { LINK } from './link-list.ts';
import type { Document } from './document.ts';
import { MAX_AUTHORS } from './single-cells.ts';

/**
 * The most that time can advance with no link to show for it. Without a limit, one message could use up all times.
 * Links last, so every replica that is sent the same history later accepts it too.
 */
const LONGEST_LEAP = 2 ** 28;

export function followsMissing({ causality }: Document, { replicas, spans }: Lineage): boolean {
  const known = replicas.map((replica) => causality.clockOf(replica));
  const spansBy = new Map(spans.map((span) => [span.author, span]));
  return spans.some(({ author, after, links }) => {
    for (let at = 0; at < links.length; at += LINK) {
      const [parent, time] = [links[at + 1]!, links[at + 2]!];
      const span = spansBy.get(parent);
      if (time > known[parent]! && !(span && span.first <= time && time <= span.last)) return true;
    }
    return after > known[author]!;
  });
}

export function checkLineage(document: Document, { replicas, spans }: Lineage): void {
  const { causality } = document;
  if (causality.authorCount + replicas.length > MAX_AUTHORS / 2) throw new Error('it has too many replicas');
  if (
    spans.some(
      ({ author, last }) => replicas[author] === document.replica && last > causality.clockOf(document.replica),
    )
  )
    throw new Error('it has edits in the name of this replica that were not made here');

  const latest = spans.reduce((most, { last }) => Math.max(most, last), 0);
  let reached = causality.latestParent;
  if (latest - reached <= LONGEST_LEAP) return;
  const parentTimes = Float64Array.from(spans.flatMap(({ links }) => links.filter((_, at) => at % LINK === 2)));
  for (const time of parentTimes.sort()) if (time - reached <= LONGEST_LEAP) reached = Math.max(reached, time);
  if (latest - reached > LONGEST_LEAP) throw new Error('its clock runs too far ahead');
}
