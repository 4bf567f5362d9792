/** Lists and ranges of covering cells, as they are typed: `3^4..6/2^8` for the axes and `1..2` for the radius. */
import { MAX_TASKS } from './cluster.ts';
import { axesIn, type Typed } from './covering-job.ts';
import { cell, type Cell } from './covering.ts';

const RANGE = /(\d{1,9})\.\.(\d{1,9})/;
const TOO_MANY = `A campaign has at most ${MAX_TASKS} cells.`;

function* spelledOut(text: string): Generator<string> {
  const [, first = NaN, last = NaN] = RANGE.exec(text)?.map(Number) ?? [];
  // One that runs backwards is left as it is, to be refused.
  if (!(first <= last)) yield text;
  for (let value = first; value <= last; value++) yield* spelledOut(text.replace(RANGE, String(value)));
}

/** Without repeats. */
function listIn<T>(text: string, read: (text: string) => Typed<T>): Typed<T[]> {
  const texts: string[] = [];
  for (const part of text.split('/')) {
    for (const each of spelledOut(part)) if (texts.push(each) > MAX_TASKS) return { problem: TOO_MANY };
  }
  const values = new Map<string, T>();
  for (const { value, problem } of texts.map(read)) {
    if (problem !== undefined) return { problem };
    values.set(String(value), value);
  }
  return { value: [...values.values()] };
}

function radiusIn(text: string): Typed<number> {
  const { data } = cell.shape.radius.safeParse(/^\s*\d+\s*$/.test(text) ? Number(text) : NaN);
  if (data !== undefined) return { value: data };
  return { problem: `It must be a whole number from 0 to ${cell.shape.radius.maxValue!}.` };
}

export const spacesIn = (text: string): Typed<number[][]> => listIn(text, axesIn);
export const radiiIn = (text: string): Typed<number[]> => listIn(text, radiusIn);

export type CoveringSearch = { kind: 'covering'; reading: Cell } | { kind: 'cells'; reading: { cells: Cell[] } };

/** The job that searches every space at every radius. */
export function searchOf(spaces: number[][], radii: number[], question: Omit<Cell, 'axes' | 'radius'>): CoveringSearch {
  const cells = spaces.flatMap((axes) => radii.map((radius) => ({ axes, radius, ...question })));
  return cells.length === 1 ? { kind: 'covering', reading: cells[0]! } : { kind: 'cells', reading: { cells } };
}
