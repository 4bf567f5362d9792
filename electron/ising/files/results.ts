/** A solver's answer as CSV, as JSON, and as rows for a sheet. The names of variables are text in all three. */
import type { Row } from '../../api/jobs.ts';
import { batches } from '../../workbook/files/batches.ts';
import { csvText } from '../../workbook/files/csv/writer.ts';

export interface Result {
  /** Facts about the whole answer, such as its objective. */
  readonly summary: Readonly<Record<string, string | number>>;
  readonly names: readonly string[];
  readonly values: ArrayLike<number>;
}

/** Null is an empty cell. */
export type ResultRow = (string | number | null)[];

/** The assignment in two columns under headings, with the summary beside it. */
export function* resultRows({ summary, names, values }: Result): Generator<ResultRow> {
  const facts = Object.entries(summary);
  for (let row = 0; row < Math.max(names.length + 1, facts.length); row++) {
    const pair = row === 0 ? ['variable', 'value'] : [names[row - 1] ?? null, values[row - 1] ?? null];
    yield row < facts.length ? [...pair, null, ...facts[row]!] : pair;
  }
}

export function rowsAsCsv(table: () => IteratorObject<Row>, rowCount: number, columnCount: number): Iterable<string> {
  const rows = () =>
    table().map((values, row) => ({
      row,
      cells: values.map((value, column) => ({ column, value, numberFormat: null })),
    }));
  return csvText({ name: 'Result', rowCount, columnCount, columnWidths: [], rows });
}

/** Only the assignment, so that any program can load it as a table. */
export const resultCsv = (result: Result): Iterable<string> =>
  rowsAsCsv(() => resultRows({ ...result, summary: {} }), result.names.length + 1, 2);

/** Written piece by piece: an object would put names that are numbers first, and may be too large for one string. */
function* jsonPieces({ summary, names, values }: Result): Generator<string> {
  yield '{\n';
  for (const [key, value] of Object.entries(summary)) yield `  ${JSON.stringify(key)}: ${JSON.stringify(value)},\n`;
  yield '  "assignment": {';
  for (const [index, name] of names.entries())
    yield `${index > 0 ? ',' : ''}\n    ${JSON.stringify(name)}: ${values[index]!}`;
  yield '\n  }\n}\n';
}

export const resultJson = (result: Result): Iterable<string> => batches(jsonPieces(result));
