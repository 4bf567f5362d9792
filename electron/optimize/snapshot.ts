/** A workbook as a job keeps it: its id and the time as JSON, then each part of one batch after its length. */
import type { ComputeOptions } from '../api/devices.ts';
import { Document } from '../workbook/document/document.ts';
import { encodeSince, readBatch } from '../workbook/storage/batch.ts';
import { ByteReader, ByteWriter } from '../workbook/storage/bytes.ts';
import { Workbook } from '../workbook/workbook.ts';

interface Header {
  readonly id: string;
  readonly takenAt: number;
}

export function takeSnapshot(document: Document, takenAt = Date.now()): Uint8Array {
  const writer = new ByteWriter().json({ id: document.id, takenAt } satisfies Header);
  for (const part of encodeSince(document)) writer.number(part.length).bytes(part);
  return writer.finish();
}

export const timeOf = (snapshot: Uint8Array): number => (new ByteReader(snapshot).json() as Header).takenAt;

/** It has been recalculated, and its clock stands at the time of the snapshot. */
export function openSnapshot(snapshot: Uint8Array, compute: ComputeOptions): Workbook {
  const reader = new ByteReader(snapshot);
  const { id, takenAt } = reader.json() as Header;
  const parts = [];
  while (reader.remaining > 0) parts.push(reader.bytes(reader.number()));
  const document = new Document(id);
  document.take(readBatch(document, parts));
  const workbook = new Workbook(document, { ...compute, clock: () => new Date(takenAt) });
  workbook.recalculate();
  return workbook;
}
