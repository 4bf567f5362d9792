/** What edge lists and matrices have in common: neither says what its numbers mean, and people put titles above them. */
import type { Problem } from '../../api/model-files.ts';
import { FileFault } from '../../platform/file-faults.ts';
import { declaredKind } from './qbsolv.ts';
import type { Rows } from './rows.ts';
import { isNumeric, type Source } from './source.ts';

const SAMPLE_ROWS = 24;

const NAME_HINTS: readonly (readonly [RegExp, Problem])[] = [
  [/(?<![a-z])max[-_ ]?cut(?![a-z])/i, 'maxcut'],
  [/(?<![a-z])qubo(?![a-z])/i, 'qubo'],
  [/(?<![a-z])ising(?![a-z])/i, 'ising'],
];

export interface Choice {
  readonly kind: Problem;
  readonly grounds?: string;
}

/** The problem that a comment, the user or the file's name asks for. */
export function askedProblem(source: Source): Choice | undefined {
  const stated = declaredKind(source) ?? source.options.problem;
  if (stated) return { kind: stated };
  const kind = NAME_HINTS.find(([hint]) => hint.test(source.fileName))?.[1];
  return kind && { kind, grounds: 'its name says so' };
}

export const isWord = (field: string | undefined): boolean => !!field && !isNumeric(field);

export interface TableStart {
  /** How many rows of prose stand above the table. */
  readonly titles: number;
  /** The table's first rows, its headings included. */
  readonly sample: readonly (readonly string[])[];
}

export function tableStart(source: Source): TableStart {
  const rows = source.sample(SAMPLE_ROWS);
  const widest = Math.max(...rows.map((fields) => fields.length));
  const isTitle = (fields: string[]): boolean =>
    fields.length <= Math.max(1, widest - 2) &&
    fields.length < widest &&
    !isNumeric(fields[0]!) &&
    !fields.slice(1).some(isNumeric);
  const titles = Math.max(
    0,
    rows.findIndex((fields) => !isTitle(fields)),
  );
  return { titles, sample: rows.slice(titles) };
}

/** A cursor on the table's first row. */
export function openTable(source: Source, { titles }: TableStart): Rows {
  const rows = source.rows();
  for (let row = 0; row <= titles; row++) if (!rows.next()) throw new FileFault('it holds no data');
  if (titles > 0) source.note(`The text above line ${rows.line} was taken for a title.`);
  return rows;
}
