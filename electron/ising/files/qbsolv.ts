/** qbsolv and dimod COO files. Both are lines of `i j bias`, counted from 0, under different headers or under both. */
import type { Problem } from '../../api/model-files.ts';
import { FileFault, quoted } from '../../platform/file-faults.ts';
import { declaredVariables, nextStatement, Quota, requireFields } from './header.ts';
import { Labels } from './labels.ts';
import type { Rows } from './rows.ts';
import type { Reading, Source } from './source.ts';
import { numbered, Terms } from './terms.ts';

const PROGRAM_LINE = 'p qubo topology variables diagonals couplers';

export const VARTYPES: ReadonlyMap<string, Problem> = new Map([
  ['SPIN', 'ising'],
  ['BINARY', 'qubo'],
]);

const VARTYPE_LINE = /^[ \t"]*#[^\r\n]{0,200}?vartype[ \t]*[:=][ \t]*([\w.]+)/im;

export const isProgramLine = ([first, second]: readonly string[]): boolean =>
  first?.toLowerCase() === 'p' && second?.toLowerCase() === 'qubo';

interface Entries {
  readonly terms: Terms;
  readonly names: string[];
}

/** The cursor is on the program line. */
function readDeclared(source: Source, rows: Rows): Entries {
  requireFields(rows, 6, PROGRAM_LINE);
  const variables = declaredVariables(rows, 3);
  const diagonals = new Quota(rows, 4, 'diagonal entry', 'diagonal entries');
  const couplers = new Quota(rows, 5, 'coupler');
  const terms = new Terms();
  while (nextStatement(rows)) {
    requireFields(rows, 3, 'i j weight');
    const [head, tail] = [source.index(rows, 0, 0, variables), source.index(rows, 1, 0, variables)];
    (head === tail ? diagonals : couplers).take(rows);
    terms.add(rows.line, head, tail, source.weight(rows, 2));
  }
  diagonals.requireMet();
  couplers.requireMet();
  return { terms, names: numbered(0, variables) };
}

/** The cursor is on the first entry. Only the indices that are used are variables. */
function readUndeclared(source: Source, rows: Rows): Entries {
  const [terms, labels] = [new Terms(), new Labels()];
  const variable = (field: number): number => labels.indexOf(source.index(rows, field, 0, Infinity), rows);
  do {
    requireFields(rows, 3, 'i j bias');
    terms.add(rows.line, variable(0), variable(1), source.weight(rows, 2));
  } while (nextStatement(rows));
  return { terms, names: labels.arrange(terms) };
}

/** What a comment such as `# vartype=SPIN` says. */
export function declaredKind({ text }: Source): Problem | undefined {
  const vartype = VARTYPE_LINE.exec(text.head)?.[1];
  if (vartype === undefined) return undefined;
  const kind = VARTYPES.get(vartype.toUpperCase().replace(/^VARTYPE\./, ''));
  if (!kind) throw new FileFault(`its vartype is ${quoted(vartype)}, and not SPIN or BINARY`);
  return kind;
}

export function readQbsolvOrCoo(source: Source, format: 'qbsolv' | 'dimod-coo'): Reading {
  const rows = source.rows();
  if (!nextStatement(rows)) throw new FileFault('it holds no data');
  const isDeclared = isProgramLine(rows.texts());
  if (!isDeclared && format === 'qbsolv') throw rows.fault(`is not the program line, "${PROGRAM_LINE}"`);
  const known = declaredKind(source) ?? source.options.problem;
  const kind = known ?? 'qubo';
  const { terms, names } = (isDeclared ? readDeclared : readUndeclared)(source, rows);
  source.note(...terms.oddities(kind, names.length));
  const grounds = known || isDeclared ? undefined : 'it has no line such as "# vartype=SPIN"';
  return { format, grounds, model: terms.toModel(kind, names) };
}
