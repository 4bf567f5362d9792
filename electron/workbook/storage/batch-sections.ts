/** The two sections that only batches have: the causal graph, and strips of single cells. */
import { MAX_STRIP_CELLS, Strip } from '../document/batch.ts';
import type { Lineage } from '../document/causality.ts';
import { LINK } from '../document/link-list.ts';
import type { Document } from '../document/document.ts';
import { RUN_LENGTH } from '../document/identities.ts';
import { Boxes, TextList } from '../values/boxes.ts';
import type { ByteReader, ByteWriter } from './bytes.ts';
import { batchHeading, stripHeading } from './schema.ts';

const VALUE_BYTES = 8;

/** Times are written as differences that cannot be negative, so whatever is read is in order and has no cycle. */
export function writeLineage(writer: ByteWriter, workbook: string, { replicas, spans }: Lineage): void {
  writer.json({ workbook, replicas }).number(spans.length);
  for (const { author, after, first, last, links } of spans) {
    for (const number of [author, after, first - after - 1, last - first, links.length / LINK]) writer.number(number);
    for (let at = 0; at < links.length; at += LINK) {
      writer.number(links[at]! - (links[at - LINK] ?? first));
      writer.number(links[at + 1]!).number(links[at]! - links[at + 2]! - 1);
    }
  }
}

export function readLineage(reader: ByteReader): { workbook: string; lineage: Lineage } {
  const { workbook, replicas } = batchHeading.parse(reader.json());
  const spans = Array.from({ length: reader.count() }, () => {
    const [author, after] = [reader.number(), reader.number()];
    const first = after + 1 + reader.number();
    const last = first + reader.number();
    const links: number[] = [];
    let isSound = author < replicas.length && Number.isSafeInteger(last);
    for (let left = reader.count(), time = first; left > 0; left--) {
      time += reader.number();
      const [parent, parentTime] = [reader.number(), time - reader.number() - 1];
      isSound &&= time <= last && parent < replicas.length && parent !== author && parentTime > 0;
      links.push(time, parent, parentTime);
    }
    if (!isSound) throw new Error('its history is not in order');
    return { author, after, first, last, links };
  });
  if (new Set(replicas).size < replicas.length || new Set(spans.map((span) => span.author)).size < spans.length)
    throw new Error('it lists a replica twice');
  return { workbook, lineage: { replicas, spans } };
}

export function writeStrip(writer: ByteWriter, { identities }: Document, strip: Strip): void {
  const { length, rows, authors, times } = strip;
  const list = new TextList();
  const values = strip.values.view(0, length).copyFor(list);
  writer.number(length).json({
    sheet: identities.sheets.nameOf(strip.sheet),
    column: identities.idOf(strip.column),
    row: identities.idOf(rows[0]!),
    texts: list.texts,
  });
  writer.bytes(new Uint8Array(values.doubles.buffer));
  for (let i = 0; i < length; i++) {
    writer.number(i === 0 ? 0 : rows[i]! - rows[i - 1]!);
    writer.number(authors[i]!).number(times[i]!);
  }
}

/** Reads each strip into the same arrays. */
export class StripReader {
  readonly #document: Document;
  #strip: Strip | undefined;

  constructor(document: Document) {
    this.#document = document;
  }

  read(reader: ByteReader): Strip {
    const { identities, texts: pool } = this.#document;
    const length = reader.count();
    if (length === 0 || length > MAX_STRIP_CELLS) throw new Error('a strip of cells has the wrong size');
    const { sheet, column, row: firstRow, texts } = stripHeading.parse(reader.json());
    const strip = this.#strip && this.#strip.rows.length >= length ? this.#strip : new Strip(pool, length);
    this.#strip = strip;
    strip.length = length;
    strip.sheet = identities.sheets.numberOf(sheet);
    strip.column = identities.keyOf(column);

    const { rows, authors, times, values } = strip;
    new Uint8Array(values.doubles.buffer).set(reader.bytes(VALUE_BYTES * length));
    const stored = new Boxes(new TextList(texts), values.doubles);
    const start = identities.keyOf(firstRow);
    for (let i = 0, row = start; i < length; i++) {
      rows[i] = row += reader.number();
      authors[i] = Math.min(reader.number(), 2 ** 31);
      times[i] = reader.number();
      const number = values.doubles[i]!;
      if (number === 0 || !Number.isFinite(number)) values.set(i, stored.get(i));
    }
    if (rows[length - 1]! >= start - (start % RUN_LENGTH) + RUN_LENGTH)
      throw new Error('it names a line that does not exist');
    return strip;
  }
}
