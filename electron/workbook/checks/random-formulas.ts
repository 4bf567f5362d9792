/** Random inputs and formulas that lean on the corners of the fast evaluators. */
import { columnName } from '../../api/grid.ts';
import { LIBRARY_CALLS } from '../fast/library-calls.ts';
import { FUNCTIONS } from '../functions/registry.ts';
import type { Random } from '../numeric/random.ts';

const AWKWARD_NUMBERS = [
  '0.1',
  '0.2',
  '0.3',
  '0.30000000000000004',
  '2.675',
  '-2.5',
  '1e308',
  '-1e308',
  '1e-300',
  '5e-324',
  '709.9',
  '-708.5',
  '1e15',
  '4503599627370497',
];
const TEXTS = ['apple', 'Apple', 'pear', 'Zebra', 'éclair', 'SKU-12'];
const SPECIAL_TEXTS = ["'3", "'2.5", "'", "'TRUE", 'a*', '?ear', '>2', "'=pear", "'#N/A"];
const OTHERS = ['TRUE', 'FALSE', '#N/A', '#DIV/0!', ''];
const LIBRARY = [...LIBRARY_CALLS.keys(), 'IFNA', 'CHOOSE', 'IFS', 'SWITCH'];
const MEASURES = ['STDEV', 'STDEV.P', 'VAR.S', 'VARP', 'MEDIAN', 'COUNTA', 'ROWS', 'COLUMNS'];
const SELECTIONS = ['PERCENTILE', 'PERCENTILE.EXC', 'QUARTILE', 'QUARTILE.EXC', 'LARGE', 'SMALL'];

/** `oddness` is the share that is not a plain number or a plain text. */
export function randomInput(random: Random, kind: 'amounts' | 'keys' | 'texts', oddness: number): string {
  if (random.chance(oddness)) return random.pick(random.pick([AWKWARD_NUMBERS, TEXTS, SPECIAL_TEXTS, OTHERS]));
  if (kind === 'texts') return random.pick(TEXTS);
  return String(kind === 'keys' ? random.between(0, 9) : (random.next() - 0.3) * 10 ** random.between(-2, 4));
}

/** Where a formula is being written, and which cells it may read. */
export interface Surroundings {
  readonly row: number;
  readonly column: number;
  /** The filled rows. */
  readonly rows: number;
  /** The columns to read from: those before this one. */
  readonly columns: number;
  /** Whether to use what only the reference evaluates, such as OFFSET and spills. */
  readonly exotic: boolean;
  readonly draws: boolean;
  readonly sheetPrefixes: readonly string[];
}

export class RandomFormulas {
  readonly #random: Random;
  readonly #place: Surroundings;

  constructor(random: Random, place: Surroundings) {
    this.#random = random;
    this.#place = place;
  }

  formula(): string {
    const random = this.#random;
    const { row, column, exotic } = this.#place;
    const body = this.#value(random.between(1, 3));
    const own = columnName(column);
    const shapes = [
      () => `IFERROR(${own}${row + 2}/2,1)+${body}`,
      ...(row > 0
        ? [
            () => `${own}${row}+${body}`,
            () => `MAX(${own}$1:${own}${row})/2+${body}`,
            () => `${columnName(column + 1)}${row}*0.5+${body}`,
          ]
        : []),
      ...(exotic
        ? [
            () => `SEQUENCE(MOD(COUNT(${this.#range()}),4),${random.between(1, 2)},${body})`,
            () => `${this.#cell()}:${this.#cell()}`,
          ]
        : []),
    ];
    return `=${random.chance(0.2) ? random.pick(shapes)() : body}`;
  }

  #prefix(): string {
    return this.#random.pick(this.#place.sheetPrefixes);
  }

  #column(): number {
    return this.#random.between(0, this.#place.columns - 1);
  }

  #dollar(): string {
    return this.#random.chance(0.3) ? '$' : '';
  }

  #cell(): string {
    const random = this.#random;
    const row = random.chance(0.2)
      ? `$${random.between(1, this.#place.rows)}`
      : Math.max(1, this.#place.row + random.pick([1, 1, 1, 0, 2, 4]));
    return `${this.#prefix()}${this.#dollar()}${columnName(this.#column())}${row}`;
  }

  /** Gives ranges of one random shape: fixed, running, shrinking, moving, whole columns, or along a row. */
  #shape(): (width?: number) => string {
    const random = this.#random;
    const { row, rows, columns } = this.#place;
    const first = random.between(1, Math.ceil(rows / 3));
    const [top, bottom] = random.pick<[string, string]>([
      [`$${first}`, `$${rows + random.between(-3, 3) + 3}`],
      ['$1', `$${rows}`],
      [`$${first}`, `$${first + random.between(0, 20)}`],
      [`$${first}`, `${row + 1}`],
      [`${row + 1}`, `$${rows}`],
      [`${row + 1}`, `${row + 1 + random.pick([2, 30, 300])}`],
      ['', ''],
      [`${row + 1}`, `${row + 1}`],
    ]);
    const across = top !== '' && top === bottom ? Math.min(3, columns) : 1;
    return (width = across) => {
      const left = random.between(0, Math.max(columns - width, 0));
      const dollar = this.#dollar();
      return `${this.#prefix()}${dollar}${columnName(left)}${top}:${dollar}${columnName(Math.min(left + width, columns) - 1)}${bottom}`;
    };
  }

  #range(): string {
    return this.#shape()(this.#random.chance(0.2) ? 2 : undefined);
  }

  #literal(): string {
    const random = this.#random;
    if (random.chance(0.75)) return random.pick(['0', '1', '2', '3', '0.5', '-1', '7', '0.1', '100']);
    return random.pick(['"apple"', '"PEAR"', '"3"', '""', 'TRUE', 'FALSE', '#N/A', 'PI()']);
  }

  #criterion(depth: number): string {
    const random = this.#random;
    const relation = random.pick(['>', '>=', '<', '<=', '=', '<>']);
    return random.pick([
      () => this.#cell(),
      () => this.#value(depth),
      () => `"${relation}"&${this.#cell()}`,
      () => `"${relation}${random.pick(['3', '0.5', 'pear', '', 'TRUE', 'a*'])}"`,
    ])();
  }

  /** With any number of arguments that it takes, a few of them left empty. */
  #libraryCall(value: () => string): string {
    const random = this.#random;
    const name = random.pick(LIBRARY);
    const { fewest, most } = FUNCTIONS.get(name)!;
    const length = random.between(fewest, Math.min(most, 6));
    return `${name}(${Array.from({ length }, (_, i) => (i > 0 && random.chance(0.05) ? '' : value())).join(',')})`;
  }

  #value(depth: number): string {
    const random = this.#random;
    if (depth === 0) return random.chance(0.75) ? this.#cell() : this.#literal();
    const value = (): string => this.#value(random.between(0, depth - 1));
    const test = (): string => `${value()}${random.pick(['=', '<>', '<', '<=', '>', '>='])}${value()}`;
    const several = (make: () => string): string => Array.from({ length: random.between(1, 3) }, make).join(',');
    const range = this.#shape();
    const conditions = (): string => several(() => `${range()},${this.#criterion(depth - 1)}`);
    const index = (): string =>
      random.pick([() => String(random.between(1, 2)), () => `MOD(${this.#cell()},4)+1`, () => `1+ABS(${value()})`])();
    return random.pick([
      () => `${value()}${random.pick(['+', '-', '*', '/'])}${value()}`,
      () => `(${value()}${random.pick(['+', '-', '*', '/', '^'])}${value()})`,
      () => `(${test()})`,
      () => random.pick([`-${value()}`, `${this.#cell()}%`, `(${value()}&${value()})`]),
      () => `${random.pick(['ABS', 'SQRT', 'EXP', 'LN', 'INT', 'NOT'])}(${value()})`,
      () => `${random.pick(['POWER', 'MOD', 'ROUND'])}(${value()},${value()})`,
      () => `IF(${random.chance(0.7) ? test() : value()},${value()}${random.chance(0.9) ? `,${value()}` : ''})`,
      () => `IFERROR(${value()},${value()})`,
      () => `${random.pick(['AND', 'OR'])}(${several(() => random.pick([test, value, () => this.#range()])())})`,
      () =>
        `${random.pick(['SUM', 'MIN', 'MAX', 'COUNT', 'AVERAGE'])}(${several(() => (random.chance(0.6) ? this.#range() : value()))})`,
      () =>
        `SUMPRODUCT(${several(() => random.pick([range, () => `--(${range()}>${this.#cell()})`, () => `${range()}*${range()}`, () => `IFERROR(${range()}/2,0)`, () => `--ISTEXT(${range()})`])())})`,
      () => `VLOOKUP(${value()},${range(2)},${index()}${random.pick([',0', ',FALSE', ',1', ''])})`,
      () => `MATCH(${value()},${range()}${random.pick([',0', ',0', ',1', ',-1', ''])})`,
      () => `XLOOKUP(${value()},${range()},${range()}${random.pick(['', `,${value()}`, ',,0,-1', ',,-1', ',0,1'])})`,
      () => random.pick([() => `INDEX(${range()},${index()})`, () => `INDEX(${range(2)},${index()},${index()})`])(),
      () =>
        random.pick([
          () => `SUMIF(${range()},${this.#criterion(0)}${random.chance(0.7) ? `,${range()}` : ''})`,
          () => `SUMIFS(${range()},${conditions()})`,
        ])(),
      () => random.pick([() => `COUNTIF(${range()},${this.#criterion(0)})`, () => `COUNTIFS(${conditions()})`])(),
      ...Array<() => string>(4).fill(() => this.#libraryCall(value)),
      () =>
        random.pick([
          () => `${random.pick(MEASURES)}(${this.#range()})`,
          () => `${random.pick(SELECTIONS)}(${this.#range()},${random.pick([value, index, () => '0.3'])()})`,
          () => `NPV(${value()},${this.#range()})`,
          () => `AVERAGEIFS(${range()},${conditions()})`,
          () => `${random.pick(['ROW', 'COLUMN'])}(${random.chance(0.5) ? this.#cell() : ''})`,
        ])(),
      ...(this.#place.draws ? [() => 'RAND()', () => `RANDBETWEEN(${value()},${value()})`] : []),
      ...(this.#place.exotic
        ? [
            () => `OFFSET(${this.#cell()},MOD(${this.#cell()},3)-1,${random.between(0, 1)})`,
            () => `SUM(OFFSET(${this.#cell()},0,0,${index()}))`,
          ]
        : []),
    ])();
  }
}
