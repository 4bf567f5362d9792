/** Reads a captured task graph: a deps.json, which may be gzipped. */
import { readFileSync, statSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { z } from 'zod';
import { messageOf } from '../api/refusal.ts';
import { FileFault, checkOrdinary, refusalFor } from '../platform/file-faults.ts';
import type { TaskGraph } from './task-graph.ts';

const MAX_BYTES = 256 * 2 ** 20;
const TOO_LARGE = `it holds more than ${MAX_BYTES / 2 ** 20} MB`;
const NOT_AN_ID = 'expected an unsigned 64-bit number in decimal';

const taskId = z
  .union([z.string().regex(/^\d{1,20}$/, NOT_AN_ID), z.int().min(0)], NOT_AN_ID)
  .transform(BigInt)
  .refine((id) => id < 2n ** 64n, NOT_AN_ID);

const capture = z.object({
  tasks: z.array(z.object({ task_id: taskId })),
  edges: z.array(
    z.object({
      pred: taskId,
      succ: taskId,
      flags: z.array(z.enum(['wait', 'retain'])).nullish(),
      source: z.string().nullish(),
    }),
  ),
});
type Capture = z.infer<typeof capture>;

/** All the records of one producer and consumer. */
interface Pair {
  readonly pred: bigint;
  readonly succ: bigint;
  waits: boolean;
  retains: boolean;
  explicit: boolean;
  retainsImplicitly: boolean;
}

/** Records are merged first, since one may give a pair its WAIT and another its RETAIN. */
function waitingPairs(records: Capture['edges']): Pair[] {
  const pairs = new Map<string, Pair>();
  for (const { pred, succ, source, flags: written } of records) {
    const flags = written ?? (source === 'tensormap' ? ['wait'] : ['wait', 'retain']);
    const pair = pairs.get(`${pred} ${succ}`) ?? {
      pred,
      succ,
      waits: false,
      retains: false,
      explicit: false,
      retainsImplicitly: false,
    };
    pairs.set(`${pred} ${succ}`, pair);
    pair.waits ||= flags.includes('wait');
    pair.retains ||= flags.includes('retain');
    pair.explicit ||= source === 'explicit';
    pair.retainsImplicitly ||= source !== 'explicit' && flags.includes('retain');
  }
  return [...pairs.values()].filter((pair) => pair.waits);
}

/** A producer that is not listed goes just before the earliest task that waits for it. */
function submissionOrder(listed: readonly bigint[], pairs: readonly Pair[]): bigint[] {
  const places = new Map<bigint, number>();
  listed.forEach((id, place) => {
    if (places.has(id)) throw new FileFault(`tasks[${place}] lists task ${id} a second time`);
    places.set(id, place);
  });
  const earliest = new Map<bigint, number>();
  for (const { pred, succ } of pairs) {
    const place = places.get(succ);
    if (place === undefined) throw new FileFault(`task ${succ} waits for task ${pred}, but is not among the tasks`);
    if (!places.has(pred)) earliest.set(pred, Math.min(place, earliest.get(pred) ?? place));
  }
  const unlisted = Map.groupBy(earliest.keys(), (id) => earliest.get(id));
  return listed.flatMap((id, place) => [...(unlisted.get(place) ?? []), id]);
}

export function parseDeps(json: unknown): TaskGraph {
  const parsed = capture.safeParse(json);
  if (!parsed.success) {
    const { path, message } = parsed.error.issues[0]!;
    throw new FileFault(
      `${z.core.toDotPath(path) || 'its content'} is not valid (${message.replace(/^Invalid \w+: /, '')})`,
    );
  }
  const pairs = waitingPairs(parsed.data.edges);
  const order = submissionOrder(
    parsed.data.tasks.map(({ task_id }) => task_id),
    pairs,
  );
  const places = new Map(order.map((id, place) => [id, place]));
  return {
    tasks: order.map((id) => ({ name: String(id), ring: Number(id >> 32n) })),
    waits: pairs.map(({ pred, succ, retains, explicit, retainsImplicitly }) => ({
      producer: places.get(pred)!,
      consumer: places.get(succ)!,
      retains,
      retainIsUncertain: explicit && !retainsImplicitly,
    })),
  };
}

function unpack(bytes: Buffer): Buffer {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_BYTES });
  } catch (error) {
    throw new FileFault(error instanceof RangeError ? TOO_LARGE : `its compression is damaged (${messageOf(error)})`);
  }
}

function readJson(path: string): unknown {
  const status = statSync(path);
  checkOrdinary(status);
  if (status.size > MAX_BYTES) throw new FileFault(TOO_LARGE);
  const bytes = unpack(readFileSync(path));
  // Windows shells write UTF-16, with a byte-order mark.
  const encoding = bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8';
  try {
    return JSON.parse(new TextDecoder(encoding).decode(bytes));
  } catch (error) {
    throw new FileFault(`it is not JSON (${messageOf(error).replace(/, (?:\.\.\.)?".*/s, '')})`);
  }
}

export function readDeps(path: string): TaskGraph {
  try {
    return parseDeps(readJson(path));
  } catch (error) {
    throw refusalFor('open', path, error);
  }
}
