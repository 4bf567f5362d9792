/** A table with a row for each edge or term: two names and, unless all are 1, a weight. */
import { counted, FileFault, quoted } from '../../platform/file-faults.ts';
import { labelIn, Labels, lookalikes } from './labels.ts';
import { isComment, type Rows } from './rows.ts';
import { isNumeric, type Reading, type Source } from './source.ts';
import { askedProblem, openTable, tableStart, type Choice, type TableStart } from './tables.ts';
import { plural, Terms } from './terms.ts';

/** Where an edge's fields are in its row. */
interface Columns {
  readonly head: number;
  readonly tail: number;
  readonly weight: number | undefined;
  readonly count: number;
}

const END_HEADINGS = [
  ...['source target', 'from to', 'src dst', 'src dest', 'head tail', 'start end', 'origin destination'],
  ...['source destination', 'row col', 'row column', 'u v', 'i j'],
  ...['node', 'vertex', 'var', 'variable'].flatMap((word) => [`${word}1 ${word}2`, `${word}a ${word}b`]),
].map((pair) => pair.split(' ') as [string, string]);
const WEIGHT_HEADING = /^(?:(?:edge)?weights?|w|value|bias|coeff?|coefficient|coupling|cost|[qjw]ij|q|j)$/;

/** The columns that a row names, if it is a row of headings that we know. */
export function namedColumns(fields: readonly string[]): Columns | undefined {
  const headings = fields.map((field) => field.toLowerCase().replace(/\(.*|[\s_.-]/g, ''));
  const ends = END_HEADINGS.map((pair) => pair.map((word) => headings.indexOf(word))).find((at) => !at.includes(-1));
  if (!ends) return undefined;
  const [head, tail] = ends as [number, number];
  const others = [...headings.keys()].filter((column) => !ends.includes(column) && headings[column] !== '');
  if (others.some((column) => isNumeric(fields[column]!))) return undefined;
  const named = others.find((column) => WEIGHT_HEADING.test(headings[column]!));
  const only =
    others.length === 1 && !/^(?:id|label|name|type|index)$/.test(headings[others[0]!]!) ? others[0] : undefined;
  return { head, tail, weight: named ?? only, count: fields.length };
}

/** Under headings that we do not know, the table gives them away by having numbers where they have words. */
function hasHeadings([first = [], ...rest]: TableStart['sample'], { head, tail, weight }: Columns): boolean {
  if (first.some(isNumeric) || rest.length === 0) return false;
  return (weight === undefined ? [head, tail] : [weight]).every((column) => isNumeric(rest[0]![column] ?? ''));
}

/** Leaves the cursor on the first edge. */
function findColumns(source: Source, rows: Rows, { sample }: TableStart): Columns {
  const first = rows.texts();
  const named = namedColumns(first);
  // A table need not start in the first column.
  const head = first.findIndex((field) => field !== '');
  const count = first.length;
  const columns = named ?? { head, tail: head + 1, weight: count > head + 2 ? head + 2 : undefined, count };
  const lacksName = count < head + 2 || /^weights?$/i.test(first[head + 1]!);
  if (!named && (lacksName || count > head + 3)) {
    const advice = 'an edge has two names and a weight, or else headings such as source, target and weight';
    throw rows.fault(`has ${plural(count - head, 'field')}, but ${advice}`);
  }
  if (named ?? hasHeadings(sample, columns)) {
    const weights =
      columns.weight === undefined ? 'every weight is 1' : `the weights are under ${quoted(first[columns.weight]!)}`;
    source.note(`Line ${counted(rows.line)} was taken for headings, and ${weights}.`);
    if (!rows.next()) throw new FileFault('it has headings but no edges');
  }
  return columns;
}

function chooseProblem({ firstLoop }: Terms): Choice {
  return firstLoop === undefined
    ? { kind: 'maxcut', grounds: 'no line joins a variable to itself' }
    : { kind: 'qubo', grounds: `line ${counted(firstLoop)} joins a variable to itself` };
}

export function readEdgeList(source: Source): Reading {
  const start = tableStart(source);
  const rows = openTable(source, start);
  const { head, tail, weight, count } = findColumns(source, rows, start);
  const [terms, labels] = [new Terms(), new Labels()];
  const variable = (field: number): number => {
    const label = labelIn(rows, field);
    // The rows that begin with this name have been skipped.
    if (typeof label === 'string' && head === 0 && isComment(label))
      throw rows.fault(`has the name ${quoted(label)}, which at the start of a line would begin a comment`);
    return labels.indexOf(label, rows);
  };
  do {
    if (rows.length > count) throw rows.fault(`has ${plural(rows.length, 'field')} where the table has ${count}`);
    terms.add(rows.line, variable(head), variable(tail), weight === undefined ? 1 : source.weight(rows, weight));
  } while (rows.next());

  const names = labels.arrange(terms);
  const { kind, grounds } = askedProblem(source) ?? chooseProblem(terms);
  source.note(...terms.oddities(kind, names.length), ...lookalikes(names));
  return { format: 'csv-edges', grounds, model: terms.toModel(kind, names) };
}
