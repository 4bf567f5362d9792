/** The energy is the sum of h·s over the nodes and of J·s·s over the edges, in milli. Lower is better. */
import type { Model } from '../driver/driver.ts';
import { spinAt } from '../wire/spins.ts';

/** The definition. */
export function energyOf({ graph: { heads, tails }, fields, couplings }: Model, spins: Uint8Array): bigint {
  let energy = 0n;
  for (const [node, field] of fields.entries()) energy += BigInt(field * spinAt(spins, node));
  for (const [edge, coupling] of couplings.entries())
    energy += BigInt(coupling * spinAt(spins, heads[edge]!) * spinAt(spins, tails[edge]!));
  return energy;
}

const LANES = 32;

/** Turns the 32 words at `at` about their diagonal, by swapping ever smaller blocks. */
function transpose(words: Int32Array, at: number): void {
  for (let size = 16, mask = 0xffff; size > 0; size >>= 1, mask ^= mask << size) {
    for (let row = 0; row < LANES; row = (row + size + 1) & ~size) {
      const swapped = ((words[at + row]! >>> size) ^ words[at + row + size]!) & mask;
      words[at + row]! ^= swapped << size;
      words[at + row + size]! ^= swapped;
    }
  }
}

/** A word for each node, with a bit for each of up to 32 reads. */
function slice(reads: readonly Uint8Array[], nodes: number): Int32Array {
  const words = new Int32Array(LANES * Math.ceil(nodes / LANES));
  for (const [lane, spins] of reads.entries())
    for (let byte = 0; byte < spins.length; byte++) words[LANES * (byte >> 2) + lane]! |= spins[byte]! << (8 * byte);
  for (let at = 0; at < words.length; at += LANES) transpose(words, at);
  return words;
}

/** How many of the words have each bit set. Each pass of carry-save additions halves the words, and spoils them. */
function countLanes(words: Int32Array, length: number): Int32Array {
  const counts = new Int32Array(LANES);
  for (let place = 0; length > 0; place++, length >>= 1) {
    let sum = length % 2 === 1 ? words[length - 1]! : 0;
    for (let pair = 0; pair < length >> 1; pair++) {
      const first = words[2 * pair]!;
      const second = words[2 * pair + 1]!;
      words[pair] = (first & second) | (sum & (first ^ second));
      sum ^= first ^ second;
    }
    for (let lane = 0; lane < LANES; lane++) counts[lane]! |= ((sum >>> lane) & 1) << place;
  }
  return counts;
}

/** `Math.abs` would branch, on a sign that cannot be foreseen. */
const hasMagnitude = (value: number, magnitude: number): boolean =>
  (((value ^ (value >> 31)) - (value >> 31)) | 0) === (magnitude | 0);

/** Writes a word for each term of this magnitude, whose bits are set where it is positive. Returns their number. */
function markTerms(model: Model, magnitude: number, spins: Int32Array, marks: Int32Array): number {
  const { fields, couplings } = model;
  const { heads, tails } = model.graph;
  let count = 0;
  for (let node = 0; node < fields.length; node++) {
    const field = fields[node]!;
    if (hasMagnitude(field, magnitude)) marks[count++] = spins[node]! ^ (field >> 31);
  }
  for (let edge = 0; edge < couplings.length; edge++) {
    const coupling = couplings[edge]!;
    if (hasMagnitude(coupling, magnitude))
      marks[count++] = ~(spins[heads[edge]!]! ^ spins[tails[edge]!]! ^ (coupling >> 31));
  }
  return count;
}

/** Scores 32 reads at once, in a pass for each magnitude among `values`, which must hold every coefficient. */
export function energiesOf(model: Model, reads: readonly Uint8Array[], values: Iterable<number>): bigint[] {
  const magnitudes = new Set(Array.from(values, Math.abs).filter((magnitude) => magnitude > 0));
  const marks = new Int32Array(model.fields.length + model.couplings.length);
  const energies = reads.map(() => 0n);
  for (let first = 0; first < reads.length; first += LANES) {
    const group = reads.slice(first, first + LANES);
    const spins = slice(group, model.graph.nodes);
    for (const magnitude of magnitudes) {
      const terms = markTerms(model, magnitude, spins, marks);
      const positive = countLanes(marks, terms);
      for (const lane of group.keys())
        energies[first + lane]! += BigInt(magnitude) * BigInt(2 * positive[lane]! - terms);
    }
  }
  return energies;
}
