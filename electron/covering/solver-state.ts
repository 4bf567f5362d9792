/** A search as bytes: a version, the length of a JSON record, the record, and then the lists of words that it points to. */
import { crc32 } from 'node:zlib';
import type { Cell } from '../api/covering.ts';
import { Refusal } from '../api/refusal.ts';
import type { PortfolioState } from './local/portfolio.ts';
import type { DescentState } from './passes/descent.ts';
import type { Found } from './solver-types.ts';

const VERSION = 1;
/** The version, the checksum of all that follows it, and the length of the record. */
const HEADER_BYTES = 12;

export interface State {
  readonly cell: Cell;
  readonly best: Found | null;
  readonly bound: number;
  /** The seed and the symmetry. What follows holds only for as long as they are the same. */
  readonly course: string;
  readonly portfolio: PortfolioState;
  readonly descent: DescentState | undefined;
}

export function encodeState(state: State): Uint8Array {
  const lists: Uint8Array[] = [];
  let end = 0;
  const json = JSON.stringify(state, (_, value: unknown) => {
    if (!(value instanceof Float64Array)) return value;
    lists.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    return { listAt: [end, (end += value.byteLength)] };
  });
  const bytes = Buffer.concat([Buffer.alloc(HEADER_BYTES), Buffer.from(json), ...lists]);
  bytes.writeUInt32LE(VERSION, 0);
  bytes.writeUInt32LE(Buffer.byteLength(json), 8);
  bytes.writeUInt32LE(crc32(bytes.subarray(8)), 4);
  return bytes;
}

const nameOf = ({ axes, radius, metric, multiplicity, goal }: Cell): string =>
  JSON.stringify([axes, radius, metric, multiplicity, goal]);

export function decodeState(bytes: Uint8Array, cell: Cell): State {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (buffer.length < HEADER_BYTES || buffer.readUInt32LE(4) !== crc32(buffer.subarray(8))) {
    throw new Refusal('The saved state is damaged.');
  }
  if (buffer.readUInt32LE(0) > VERSION) throw new Refusal('The saved state is from a newer version of Warpsheet.');
  const lists = buffer.subarray(HEADER_BYTES + buffer.readUInt32LE(8));
  const json = buffer.toString('utf8', HEADER_BYTES, buffer.length - lists.length);
  const state = JSON.parse(json, (_, value: { listAt?: [number, number] } | null) =>
    value?.listAt ? new Float64Array(new Uint8Array(lists.subarray(...value.listAt)).buffer) : value,
  ) as State;
  if (nameOf(state.cell) !== nameOf(cell)) throw new Refusal('The saved state is of another cell.');
  return state;
}
