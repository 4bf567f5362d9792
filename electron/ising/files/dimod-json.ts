/** What dimod's `BinaryQuadraticModel.to_serializable()` gives, saved as JSON. */
import { counted, FileFault, quoted } from '../../platform/file-faults.ts';
import { tooLarge } from '../../platform/whole-file.ts';
import type { Model } from '../model.ts';
import { MAX_JSON_BYTES, MAX_NAME_LENGTH, MAX_VARIABLES, MAX_WEIGHT, pastVariableLimit } from './limits.ts';
import { VARTYPES } from './qbsolv.ts';
import { faultAt } from './rows.ts';
import { plural } from './terms.ts';
import type { ModelText } from './text.ts';

const SCHEMA = /^[23]\./;

function lineAt(json: string, position: number): number {
  let line = 1;
  for (let at = json.indexOf('\n'); at >= 0 && at < position; at = json.indexOf('\n', at + 1)) line++;
  return line;
}

function parse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    // Python writes these, and JSON has no such numbers.
    const special = /(?<=[[,:]\s{0,99})(NaN|-?Infinity)(?=\s*[,\]}])/.exec(json);
    if (special) throw faultAt(lineAt(json, special.index), `has ${special[0]} where a finite number is expected`);
    const position = Number(/at position (\d+)/.exec(String(error))?.[1] ?? NaN);
    if (position < json.trimEnd().length) throw faultAt(lineAt(json, position), 'is not valid JSON');
    if (!json.trimStart().startsWith('{')) throw new FileFault('it does not begin with the { of a JSON object');
    throw new FileFault('its JSON is damaged or cut short');
  }
}

/** The members of the file's one object. A fault in one names its line. */
class Members {
  readonly #json: string;
  readonly #members: Partial<Record<string, unknown>>;

  constructor(json: string) {
    this.#json = json;
    this.#members = Object(parse(json)) as Record<string, unknown>;
  }

  get(key: string): unknown {
    return this.#members[key];
  }

  /** `expected` is how long the list must be, and the member that says so. */
  list(key: string, expected?: readonly [length: number, like: string]): unknown[] {
    const list = this.get(key);
    if (!Array.isArray(list)) throw new FileFault(`it has no list named ${key}`);
    if (expected && list.length !== expected[0])
      throw this.fault(
        key,
        `has ${plural(list.length, 'item')} in ${key}, but ${counted(expected[0])} in ${expected[1]}`,
      );
    return list;
  }

  numbers(key: string, list: unknown[], wanted: string, isValid: (value: number) => boolean): number[] {
    const item = list.findIndex((value) => typeof value !== 'number' || !isValid(value));
    if (item >= 0) throw this.fault(key, `has something other than ${wanted} at ${key}[${item}]`, item);
    return list as number[];
  }

  /** `item` is a place in a list of numbers. */
  fault(key: string, clause: string, item?: number): FileFault {
    let at = this.#json.indexOf(`"${key}"`);
    if (item !== undefined) {
      for (let passed = 0; passed <= item; passed++) at = this.#json.indexOf(passed === 0 ? '[' : ',', at) + 1;
      at += this.#json.slice(at).search(/\S/);
    }
    return faultAt(lineAt(this.#json, at), clause);
  }
}

const isPart = (label: unknown): label is string | number => typeof label === 'string' || typeof label === 'number';

/** Python's tuples, such as the coordinates of a qubit, are saved as lists. */
const isLabel = (label: unknown, depth = 0): boolean =>
  isPart(label) || (Array.isArray(label) && depth < 8 && label.every((part) => isLabel(part, depth + 1)));

function namesIn(members: Members): string[] {
  const key = 'variable_labels';
  const labels = members.list(key, declared(members, 'num_variables'));
  if (labels.length === 0) throw members.fault(key, 'lists no variables');
  if (labels.length > MAX_VARIABLES) throw members.fault(key, `lists ${pastVariableLimit}`);
  const names = new Set<string>();
  for (const [item, label] of labels.entries()) {
    const name = isPart(label) ? String(label) : isLabel(label) ? JSON.stringify(label) : '';
    if (name === '' || name.length > MAX_NAME_LENGTH)
      throw members.fault(key, `has no name of 1 to ${MAX_NAME_LENGTH} characters at ${key}[${item}]`);
    if (names.has(name)) throw members.fault(key, `lists the variable ${quoted(name)} twice`);
    names.add(name);
  }
  return [...names];
}

function declared(members: Members, key: string): [number, string] | undefined {
  const count = members.get(key);
  return typeof count === 'number' ? [count, key] : undefined;
}

function requireKnownSchema(members: Members): void {
  if (members.get('type') !== 'BinaryQuadraticModel')
    throw new FileFault("it is JSON, but not dimod's BinaryQuadraticModel");
  const schema = (Object(members.get('version')) as { bqm_schema?: unknown }).bqm_schema;
  if (typeof schema !== 'string' || !SCHEMA.test(schema)) throw new FileFault('its bqm_schema is not version 2 or 3');
  if (members.get('use_bytes') === true) throw new FileFault('it was saved with use_bytes=True, so save it without');
}

export function readDimodJson(text: ModelText): Model {
  if (text.size > MAX_JSON_BYTES) throw tooLarge(MAX_JSON_BYTES, 'is JSON of');
  const members = new Members([...text.pieces()].join(''));
  requireKnownSchema(members);
  const kind = VARTYPES.get(members.get('variable_type') as string);
  if (!kind) throw new FileFault('its variable_type is not SPIN or BINARY');
  const names = namesIn(members);

  const isWeight = (value: number): boolean => Math.abs(value) <= MAX_WEIGHT;
  const aWeight = `a number of at most ${MAX_WEIGHT}`;
  const biases = (key: string, expected?: [number, string]): Float64Array =>
    Float64Array.from(members.numbers(key, members.list(key, expected), aWeight, isWeight));
  const linear = biases('linear_biases', [names.length, 'variable_labels']);
  const weights = biases('quadratic_biases', declared(members, 'num_interactions'));
  const offset = members.get('offset');
  if (typeof offset !== 'number' || !isWeight(offset))
    throw members.fault('offset', `has no offset that is ${aWeight}`);

  const isIndex = (value: number): boolean => Number.isInteger(value) && value >= 0 && value < names.length;
  const ends = (key: string): Uint32Array => {
    const list = members.list(key, [weights.length, 'quadratic_biases']);
    return Uint32Array.from(members.numbers(key, list, `an index from 0 to ${counted(names.length - 1)}`, isIndex));
  };
  const [heads, tails] = [ends('quadratic_head'), ends('quadratic_tail')];
  const loop = heads.findIndex((head, term) => head === tails[term]);
  if (loop >= 0) throw members.fault('quadratic_tail', `couples a variable to itself at quadratic_tail[${loop}]`, loop);
  return { kind, sense: 'min', names, offset, linear, heads, tails, weights };
}
