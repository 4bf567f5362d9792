/**
 * Batches as bytes: how edits travel between replicas, and how a whole workbook is kept. A batch is read and checked in
 * full before a document takes any of it. docs/merging.md describes the layout.
 */
import { Refusal, messageOf } from '../../api/refusal.ts';
import type { Batch, BatchContent, Strip } from '../document/batch.ts';
import type { Clocks } from '../document/causality.ts';
import { deltaSince } from '../document/deltas.ts';
import type { Document } from '../document/document.ts';
import { WriteChecker } from '../document/write-checks.ts';
import { checkLineage, followsMissing } from '../document/lineage-checks.ts';
import { cutIntoParts, joinParts } from './batch-parts.ts';
import { StripReader, readLineage, writeLineage, writeStrip } from './batch-sections.ts';
import { ByteReader, ByteWriter } from './bytes.ts';
import { decodeChanges } from './decoder.ts';
import { encodeChanges } from './encoder.ts';
import { TermAllowance } from './progressions.ts';

export { MAX_PART_BYTES, isLastPart } from './batch-parts.ts';

/** The first byte of each. */
const Section = { Lineage: 1, Changes: 2, Strip: 3 } as const;

/** Its message is a clause. */
export class BatchFault extends Refusal {
  /** Whether all that is wrong is that it follows operations which the document lacks. */
  readonly isEarly: boolean;

  constructor(message: string, { isEarly = false, cause }: { isEarly?: boolean; cause?: unknown } = {}) {
    super(message, { cause });
    this.isEarly = isEarly;
  }
}

function* sectionsOf(document: Document, content: BatchContent): Generator<Uint8Array> {
  const opening = new ByteWriter().number(Section.Lineage);
  writeLineage(opening, document.id, content.lineage);
  yield opening.finish();
  let hasChanges = false as boolean;
  const changes = Iterator.from(content.changes).filter(() => (hasChanges = true));
  for (const part of encodeChanges(changes, document.identities, new TermAllowance()))
    if (hasChanges) yield Buffer.concat([Buffer.of(Section.Changes), part]);
  for (const strip of content.strips()) {
    const writer = new ByteWriter().number(Section.Strip);
    writeStrip(writer, document, strip);
    yield writer.finish();
  }
}

/** Gives no parts for no operations. */
export const encodeBatch = (document: Document, content: BatchContent): Uint8Array[] =>
  content.lineage.spans.length === 0 ? [] : cutIntoParts(sectionsOf(document, content));

/** All that a replica with these clocks lacks. With none, that is the whole workbook. */
export const encodeSince = (document: Document, clocks: Clocks = {}): Uint8Array[] =>
  encodeBatch(document, deltaSince(document, clocks));

function decode(document: Document, parts: readonly Uint8Array[]): Batch {
  const [opening, ...sections] = joinParts(parts);
  const bodiesOf = (kind: number): Uint8Array[] =>
    sections.filter((section) => section[0] === kind).map((section) => section.subarray(1));
  const [changeBodies, stripBodies] = [bodiesOf(Section.Changes), bodiesOf(Section.Strip)];
  if (opening?.[0] !== Section.Lineage || changeBodies.length + stripBodies.length < sections.length)
    throw new Error('it has a section of an unknown kind');

  const { workbook, lineage } = readLineage(new ByteReader(opening.subarray(1)));
  if (workbook !== document.id) throw new Error('it belongs to another workbook');
  if (followsMissing(document, lineage)) throw new BatchFault('it follows edits that are missing', { isEarly: true });
  checkLineage(document, lineage);

  const allowance = new TermAllowance();
  const changes = changeBodies.flatMap((body) => decodeChanges(body, document, allowance));
  // Strips are read a second time when they are taken, since millions of cells take twice the room once read.
  const reader = new StripReader(document);
  const strips = (): Iterable<Strip> => stripBodies.values().map((body) => reader.read(new ByteReader(body)));
  const checker = new WriteChecker(document, lineage);
  for (const change of changes) checker.checkChange(change);
  let singleCells = 0;
  for (const strip of strips()) {
    checker.checkStrip(strip);
    singleCells += strip.length;
  }
  checker.checkOutcome();

  const latest = lineage.spans.map(({ author, last }) => [lineage.replicas[author]!, last] as const);
  const authors = latest.filter(([replica, lamport]) => !document.has({ lamport, replica })).map(([id]) => id);
  const clocks = Object.fromEntries(latest);
  return { lineage, changes, strips, singleCells, authors, clocks, isEmpty: authors.length === 0 };
}

/** Throws a `BatchFault` unless the document can take all of it. The parts must not change until it has. */
export function readBatch(document: Document, parts: readonly Uint8Array[]): Batch {
  const forgetNames = document.identities.mark();
  try {
    return decode(document, parts);
  } catch (error) {
    forgetNames();
    if (error instanceof BatchFault) throw error;
    const isOurs = error instanceof Error && error.name === 'Error';
    const clause = isOurs ? messageOf(error).replace(/^./, (first) => first.toLowerCase()) : 'a record is malformed';
    throw new BatchFault(clause, { cause: error });
  }
}
