/** A square table of weights, with or without names for its rows and columns. An empty cell is zero. */
import { counted, FileFault, quoted } from '../../platform/file-faults.ts';
import { labelIn } from './labels.ts';
import { faultAt, type Rows } from './rows.ts';
import { isNumeric, type Reading, type Source } from './source.ts';
import { askedProblem, isWord, openTable, tableStart, type Choice, type TableStart } from './tables.ts';
import { numbered, plural, Terms } from './terms.ts';

/** A larger matrix is past the limit on bytes. */
const MAX_SIZE = 2 ** 15;

/** What surrounds the weights. */
interface Frame {
  /** The field of the first row that names the first column, if the columns have names. */
  readonly firstHeading: number | undefined;
  readonly hasRowNames: boolean;
  readonly size: number;
}

/**
 * Whether the first row, after its corner, names the rows. A symmetric matrix repeats its first row down its first
 * column too, so names that are numbers must rise.
 */
export function isCrossTable([first = [], ...rest]: TableStart['sample']): boolean {
  const [corner = '', ...names] = first;
  const rises = names.every((name, at) => /^\d+$/.test(name) && (at === 0 || Number(name) > Number(names[at - 1])));
  return (
    rest.length > 1 &&
    !isNumeric(corner) &&
    (rises || names.some(isWord)) &&
    rest.every(([name]) => name && names.includes(name))
  );
}

function frameOf(source: Source, { titles, sample }: TableStart): Frame {
  const [first = [], second = []] = sample;
  const rows = source.countRows(titles + MAX_SIZE) - titles;
  if (rows > MAX_SIZE) throw new FileFault(`it has more than the ${counted(MAX_SIZE)} rows that a matrix may have`);
  // Headings that are numbers show by counting up, and by making one row too many.
  const countsUp = first.length === rows - 1 && first.every((field, at) => Number(field) === Number(first[0]) + at);
  const hasHeadings =
    isCrossTable(sample) || countsUp || isWord(first.at(-1)) || (first[0] === '' && isWord(second[0]));
  const hasRowNames = isCrossTable(sample) || isWord(second[0]);
  // R writes no corner above the names of the rows.
  const hasCorner = hasRowNames && (first.length >= rows || first[0] === '');
  return { firstHeading: hasHeadings ? Number(hasCorner) : undefined, hasRowNames, size: rows - Number(hasHeadings) };
}

function requireWidth(rows: Rows, left: number, size: number): void {
  if (rows.length - left <= size && rows.width - left >= size) return;
  throw rows.fault(`has ${plural(rows.length - left, 'column')}, but the matrix has ${plural(size, 'row')}`);
}

function readCells(source: Source): { terms: Terms; names: string[] } {
  const start = tableStart(source);
  const rows = openTable(source, start);
  const { firstHeading, hasRowNames, size } = frameOf(source, start);
  const names = new Set<string>();
  const addName = (field: number): void => {
    const name = String(labelIn(rows, field));
    if (names.has(name)) throw rows.fault(`repeats the name ${quoted(name)}`);
    names.add(name);
  };
  if (firstHeading !== undefined) {
    requireWidth(rows, firstHeading, size);
    for (let column = 0; column < size; column++) addName(firstHeading + column);
    source.note(`Line ${counted(rows.line)} was taken for the names of the variables.`);
    rows.next();
  }

  const unmet = new Map(names.values().map((name, column) => [name, column]));
  const columnOfRow = (): number => {
    const name = String(labelIn(rows, 0));
    const column = unmet.get(name);
    if (column === undefined)
      throw rows.fault(`is named ${quoted(name)}, ${names.has(name) ? 'as an earlier row is' : 'and no column is'}`);
    unmet.delete(name);
    return column;
  };
  const [left, terms] = [Number(hasRowNames), new Terms()];
  for (let row = 0; row < size; row++, rows.next()) {
    requireWidth(rows, left, size);
    if (hasRowNames && firstHeading === undefined) addName(0);
    const variable = hasRowNames && firstHeading !== undefined ? columnOfRow() : row;
    for (let field = left; field < rows.length; field++) {
      const weight = rows.integer(field) === 0 || rows.text(field) === '' ? 0 : source.weight(rows, field);
      if (weight !== 0) terms.add(rows.line, variable, field - left, weight);
    }
  }
  return { terms, names: names.size > 0 ? [...names] : numbered(1, size) };
}

/** `lopsided` is the line of an entry that its mirror image does not equal, in a matrix that uses both triangles. */
function symmetryOf(terms: Terms, size: number): { isSymmetric: boolean; lopsided?: number } {
  const { heads, tails, weights, lines, count } = terms;
  const isMatched = new Uint8Array(count);
  let pairs = 0;
  terms.forEachRepeat(size, (earlier, later) => {
    pairs++;
    if (weights[earlier] === weights[later]) isMatched[earlier] = isMatched[later] = 1;
  });
  if (pairs === 0) return { isSymmetric: false };
  const unmatched = isMatched.findIndex((matched, term) => !matched && heads[term] !== tails[term]);
  return unmatched < 0 ? { isSymmetric: true } : { isSymmetric: false, lopsided: lines[unmatched] };
}

function chooseProblem({ firstLoop }: Terms, lopsided: number | undefined): Choice {
  if (firstLoop !== undefined) return { kind: 'qubo', grounds: 'its diagonal is not zero' };
  if (lopsided !== undefined) return { kind: 'qubo', grounds: 'it is not symmetric' };
  return { kind: 'maxcut', grounds: 'its diagonal is zero' };
}

export function readMatrix(source: Source): Reading {
  const { terms, names } = readCells(source);
  const { isSymmetric, lopsided } = symmetryOf(terms, names.length);
  const { kind, grounds } = askedProblem(source) ?? chooseProblem(terms, lopsided);
  if (kind === 'qubo') {
    if (isSymmetric) source.note("Both triangles of the matrix count, as in x'Qx.");
  } else if (lopsided !== undefined) {
    throw faultAt(lopsided, 'differs from its column, but the matrix of a graph or of spins must be symmetric');
  } else {
    if (isSymmetric) {
      terms.keep((term) => terms.heads[term]! <= terms.tails[term]!);
      source.note('The matrix is symmetric, and each pair counts once.');
    }
    source.note(...terms.oddities(kind, names.length));
  }
  return { format: 'csv-matrix', grounds, model: terms.toModel(kind, names) };
}
