/** A solve as bytes: a version, the length of a JSON record, the record, and then the arrays that it measures. */
import { z } from 'zod';
import { Refusal } from '../api/refusal.ts';

const VERSION = 1;
const HEADER_BYTES = 8;

const amount = z.number().nonnegative();

const round = z.object({
  sweeps: amount,
  /** How far along its schedule it is. */
  done: amount,
  sweepsSinceLook: amount,
  /** The course's clock and the solve's seconds when it began. */
  firstClock: amount,
  firstSecond: amount,
});
export type Round = z.infer<typeof round>;

/** What holds only for as long as the settings are the same. */
const course = z.object({
  settings: z.string(),
  clock: amount,
  /** The mean energies that the survey has seen so far, and then what was made of them. */
  survey: z.array(z.number()),
  focus: z.tuple([amount, amount]).readonly().nullable(),
  rounds: amount,
  longestSweeps: amount,
  /** Of the last round; zero before the first. */
  sweepsPerSecond: amount,
  /** How many rounds in a row have ended with the same best objective, and that objective. */
  repeats: amount,
  repeated: z.number().nullable(),
  round: round.nullable(),
});
export type Course = z.infer<typeof course>;

export const newCourse = (settings: string, clock: number): Course => ({
  settings,
  clock,
  survey: [],
  focus: null,
  rounds: 0,
  longestSweeps: 0,
  sweepsPerSecond: 0,
  repeats: 0,
  repeated: null,
  round: null,
});

const record = z.object({
  variables: amount,
  reads: amount,
  seconds: amount,
  updates: amount,
  /** How far the spins are into an unfinished sweep. */
  sweptSpins: amount,
  course,
  lengths: z.tuple([amount, amount, amount]),
});

export interface State extends Omit<z.infer<typeof record>, 'lengths'> {
  /** Each is empty if there is none. Without spins, the round in progress starts again. */
  readonly best: Uint8Array;
  readonly spins: Uint32Array;
  readonly holders: Uint32Array;
}

export function encodeState({ best, spins, holders, ...rest }: State): Uint8Array {
  const arrays = [best, spins, holders].map(
    (array) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength),
  );
  const json = Buffer.from(JSON.stringify({ ...rest, lengths: arrays.map(({ length }) => length) }));
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeUInt32LE(VERSION, 0);
  header.writeUInt32LE(json.length, 4);
  return Buffer.concat([header, json, ...arrays]);
}

export function decodeState(bytes: Uint8Array): State {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (buffer.length >= HEADER_BYTES && buffer.readUInt32LE(0) > VERSION)
    throw new Refusal('The saved state is from a newer version of Warpsheet.');
  try {
    let end = HEADER_BYTES + buffer.readUInt32LE(4);
    const { lengths, ...rest } = record.parse(JSON.parse(buffer.toString('utf8', HEADER_BYTES, end)));
    const [best, spins, holders] = lengths.map((length) => new Uint8Array(buffer.subarray(end, (end += length))));
    if (end !== buffer.length) throw new RangeError('The arrays are not as long as recorded.');
    return { ...rest, best: best!, spins: new Uint32Array(spins!.buffer), holders: new Uint32Array(holders!.buffer) };
  } catch (cause) {
    throw new Refusal('The saved state is damaged.', { cause });
  }
}
