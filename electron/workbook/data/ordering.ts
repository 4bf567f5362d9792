/**
 * The order of rows by a column. Each value becomes two words that compare as Excel orders values, and a stable radix
 * sort goes through them, so only distinct texts are ever compared.
 */
import { asShare, type Steps } from '../slices.ts';
import { Kind, highWord, type Boxes } from '../values/boxes.ts';
import { compareFolded, foldCase } from '../values/coercion.ts';

const DIGIT_BITS = 11;
const DIGITS = 2 ** DIGIT_BITS;
const ROWS_A_STEP = 2 ** 16;
const TEXTS_A_STEP = 2 ** 12;

/** High words above those of all numbers. */
const [TEXT, BOOLEAN, ERROR, BLANK] = [0xfff00001, 0xfff00002, 0xfff00003, 0xffffffff];

/** The places of the texts in dictionary order, by a merge sort that can pause. */
function* orderOfTexts(texts: readonly string[]): Steps<Uint32Array> {
  const { length } = texts;
  let [from, to] = [Uint32Array.from({ length }, (_, i) => i), new Uint32Array(length)];
  const rounds = Math.ceil(Math.log2(length));
  for (let round = 0, run = 1; run < length; round++, run *= 2) {
    for (let start = 0; start < length; start += 2 * run) {
      const [middle, end] = [Math.min(start + run, length), Math.min(start + 2 * run, length)];
      const isInOrder = middle === end || compareFolded(texts[from[middle - 1]!]!, texts[from[middle]!]!) < 0;
      for (let i = start, j = middle, at = start; at < end; at++) {
        const takesLeft =
          j === end || (i < middle && (isInOrder || compareFolded(texts[from[i]!]!, texts[from[j]!]!) < 0));
        to[at] = from[takesLeft ? i++ : j++]!;
        if (at % TEXTS_A_STEP === 0) yield (round + at / length) / rounds;
      }
    }
    [from, to] = [to, from];
  }
  return from;
}

/** The place in sort order of each text id that the values have. */
function* rankTexts(values: Boxes): Steps<Uint32Array> {
  const { words } = values;
  let limit = 0;
  for (let i = 0; i < values.length; i++) if (values.isText(i)) limit = Math.max(limit, words[2 * i]! + 1);
  const ranks = new Uint32Array(limit);
  const ids: number[] = [];
  const texts: string[] = [];
  for (let i = 0; i < values.length && limit > 0; i++) {
    if (i % ROWS_A_STEP === 0) yield 0;
    if (!values.isText(i) || ranks[words[2 * i]!]) continue;
    ranks[words[2 * i]!] = ids.push(words[2 * i]!);
    texts.push(foldCase(values.get(i) as string));
  }
  (yield* orderOfTexts(texts)).forEach((place, rank) => (ranks[ids[place]!] = rank));
  return ranks;
}

/** Numbers, texts, FALSE, TRUE and errors, or the reverse. Blanks come last either way. */
function sortWords(values: Boxes, ranks: Uint32Array, descending: boolean): [low: Uint32Array, high: Uint32Array] {
  const { words, doubles } = values;
  const [low, high] = [new Uint32Array(values.length), new Uint32Array(values.length)];
  const flip = descending ? -1 : 0;
  for (let i = 0; i < values.length; i++) {
    const [id, tag] = [words[2 * i]!, words[2 * i + 1]!];
    if (Number.isFinite(doubles[i])) {
      const sign = tag >> 31;
      low[i] = id ^ sign ^ flip;
      high[i] = tag ^ (sign | (1 << 31)) ^ flip;
    } else if (values.isBlank(i)) {
      high[i] = BLANK;
    } else {
      const kind = values.isText(i) ? TEXT : tag === highWord(Kind.Boolean) ? BOOLEAN : ERROR;
      low[i] = (kind === TEXT ? ranks[id]! : kind === BOOLEAN ? id : 0) ^ flip;
      high[i] = kind ^ flip;
    }
  }
  return [low, high];
}

/** Where each digit's rows start. Undefined if they all have the same. */
function startsOf(keys: Uint32Array, shift: number): Uint32Array | undefined {
  const starts = new Uint32Array(DIGITS + 1);
  for (const key of keys) starts[((key >>> shift) & (DIGITS - 1)) + 1]!++;
  if (starts.includes(keys.length)) return undefined;
  for (let digit = 1; digit < DIGITS; digit++) starts[digit]! += starts[digit - 1]!;
  return starts;
}

interface Keyed {
  readonly rows: Uint32Array;
  readonly keys: Uint32Array;
}

function scatter(from: Keyed, to: Keyed, starts: Uint32Array, shift: number, first: number): void {
  for (let i = first, end = Math.min(first + ROWS_A_STEP, from.rows.length); i < end; i++) {
    const key = from.keys[i]!;
    const at = starts[(key >>> shift) & (DIGITS - 1)]!++;
    to.rows[at] = from.rows[i]!;
    to.keys[at] = key;
  }
}

function* orderByWord(rows: Uint32Array, word: Uint32Array): Steps<Uint32Array> {
  const { length } = rows;
  let from: Keyed = { rows, keys: new Uint32Array(length) };
  let to: Keyed = { rows: new Uint32Array(length), keys: new Uint32Array(length) };
  for (let i = 0; i < length; i++) from.keys[i] = word[rows[i]!]!;
  for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
    const starts = startsOf(from.keys, shift);
    if (!starts) continue;
    for (let first = 0; first < length; first += ROWS_A_STEP) {
      scatter(from, to, starts, shift, first);
      yield (shift / DIGIT_BITS + first / length) / Math.ceil(32 / DIGIT_BITS);
    }
    [from, to] = [to, from];
  }
  return from.rows;
}

/** Orders places in `values`, and leaves equals as they come. `rows` is used up. */
export function* orderRows(rows: Uint32Array, values: Boxes, descending: boolean): Steps<Uint32Array> {
  const [low, high] = sortWords(values, yield* asShare(rankTexts(values), 0, 3), descending);
  const byLow = yield* asShare(orderByWord(rows, low), 1, 3);
  return yield* asShare(orderByWord(byLow, high), 2, 3);
}
