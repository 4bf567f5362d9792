/** Start states from a file: a result as JSON, or one state on each line. */
import { readFileSync, statSync } from 'node:fs';
import { z } from 'zod';
import { FileFault, checkOrdinary, counted, quoted, refusalFor } from '../platform/file-faults.ts';
import type { Model } from './model.ts';

const MAX_BYTES = 256 * 2 ** 20;
const BITS = new Map(Object.entries({ '0': '0', '-1': '0', '1': '1', '+1': '1' }));

const result = z.object({ assignment: z.custom<object>((value) => typeof value === 'object' && value !== null) });

function bitOf(value: string, place: string): string {
  const bit = BITS.get(value);
  if (bit === undefined) throw new FileFault(`${place} has the value ${quoted(value)}, which is not 0, 1 or -1`);
  return bit;
}

function ofResult(text: string, { names }: Model): string {
  let values: Map<string, unknown>;
  try {
    values = new Map(Object.entries(result.parse(JSON.parse(text)).assignment));
  } catch {
    throw new FileFault('it is not JSON with an "assignment"');
  }
  const bits = names.map((name) => {
    if (!values.has(name)) throw new FileFault(`it has no value for the variable ${quoted(name)}`);
    return bitOf(JSON.stringify(values.get(name)), `the variable ${quoted(name)}`);
  });
  return bits.join('');
}

function ofLine(line: string, number: number, { names }: Model): string {
  const values = line.split(/^[01]+$/.test(line) ? '' : /[\s,]+/);
  const bits = values.map((value) => bitOf(value, `line ${number}`));
  if (bits.length === names.length) return bits.join('');
  throw new FileFault(`line ${number} has ${counted(bits.length)} values for ${counted(names.length)} variables`);
}

/** In the form of the solver's `startStates`. */
export function readStartStates(path: string, model: Model): string[] {
  try {
    const status = statSync(path);
    checkOrdinary(status);
    if (status.size > MAX_BYTES) throw new FileFault(`it is more than the limit of ${MAX_BYTES / 2 ** 20} MiB`);
    const text = readFileSync(path, 'utf8');
    if (/^\s*\{/.test(text)) return [ofResult(text.trim(), model)];
    const states = text.split('\n').flatMap((line, index) => {
      const content = line.replace(/#.*/, '').trim();
      return content === '' ? [] : ofLine(content, index + 1, model);
    });
    if (states.length === 0) throw new FileFault('it holds no state');
    return states;
  } catch (error) {
    throw refusalFor('open', path, error);
  }
}
