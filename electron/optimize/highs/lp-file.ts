/** A model in the CPLEX LP format, which most solvers read. A column is named after its cell, as in `Sheet1_B2`. */
import { eachProduct, type Polynomial, type Programme } from '../programme.ts';
import type { Task } from '../task.ts';
import { formulate, type Column } from './formulation.ts';

/** Some readers take no line longer than 255 characters. */
const LINE_WIDTH = 120;
const LONGEST_NAME = 48;

/** Only what every reader takes. A name may not start like a number, as `2`, `e1`, `inf` and `nan` do. */
function safeName(cell: string): string {
  const plain = cell
    .normalize('NFD')
    .replaceAll(/['\p{M}]/gu, '')
    .replaceAll(/\W+/g, '_')
    .slice(-LONGEST_NAME);
  return /^(?:[\de]|inf|nan)/i.test(plain) ? `_${plain}` : plain;
}

function namesOf(task: Task, count: number): string[] {
  const taken = new Set<string>();
  return Array.from({ length: count }, (_, i) => {
    const variable = task.variables[i];
    let name = variable ? safeName(task.nameOf(variable.place)) : `order_${i + 1 - task.variables.length}`;
    while (taken.has(name)) name += `_${i + 1}`;
    taken.add(name);
    return name;
  });
}

const signed = (weight: number): string => `${weight < 0 ? '-' : '+'} ${Math.abs(weight)}`;

function* wrapped(words: Iterable<string>): Generator<string> {
  let line = '';
  for (const word of words) {
    if (line.length + word.length >= LINE_WIDTH) {
      yield `${line}\n`;
      line = '  ';
    }
    line += ` ${word}`;
  }
  yield `${line}\n`;
}

const linearTerms = ({ linear: { variables, weights } }: Polynomial, names: readonly string[]): string[] =>
  Array.from(variables, (column, k) => `${signed(weights[k]!)} ${names[column]!}`);

/** The format halves the products of an objective, and not those of a row. */
function productTerms(polynomial: Polynomial, names: readonly string[], factor: 1 | 2): string[] {
  if (!polynomial.products) return [];
  const terms = ['+ ['];
  eachProduct(polynomial, (first, second, weight) => {
    terms.push(`${signed(factor * weight)} ${names[first]!} ${first === second ? '^ 2' : `* ${names[second]!}`}`);
  });
  terms.push(factor === 2 ? '] / 2' : ']');
  return terms;
}

function boundsOf({ lower, upper }: Column, name: string): string {
  if (lower === upper) return `${name} = ${lower}`;
  if (upper === Infinity) return lower === -Infinity ? `${name} free` : `${name} >= ${lower}`;
  return `${lower === -Infinity ? '-inf' : lower} <= ${name} <= ${upper}`;
}

export function* lpText(task: Task, programme: Programme<Polynomial>): Iterable<string> {
  const { columns, objective, rows } = formulate(task, programme);
  const names = namesOf(task, columns.length);

  // Every column is in the objective, so that a reader numbers them in the model's order.
  const costs = new Float64Array(columns.length);
  objective.linear.variables.forEach((column, k) => (costs[column] = objective.linear.weights[k]!));
  const constant = objective.constant === 0 ? [] : [signed(objective.constant)];
  yield `\\ Written by Warpsheet\n${task.objective?.sense === 'max' ? 'Maximize' : 'Minimize'}\n`;
  yield* wrapped(
    ['objective:'].concat(
      names.map((name, i) => `${signed(costs[i]!)} ${name}`),
      productTerms(objective, names, 2),
      constant,
    ),
  );

  yield 'Subject To\n';
  for (const [i, row] of rows.entries()) {
    const terms = linearTerms(row, names).concat(productTerms(row, names, 1));
    yield* wrapped(
      [`c${i + 1}:`].concat(terms.length > 0 ? terms : `0 ${names[0]!}`, `${row.relation} ${-row.constant}`),
    );
  }

  // Listing a column as binary would reset its bounds.
  const sections = columns.map(({ isInteger, lower, upper }) =>
    !isInteger ? undefined : lower === 0 && upper === 1 ? 'Binary' : 'General',
  );
  yield 'Bounds\n';
  for (const [i, column] of columns.entries()) if (sections[i] !== 'Binary') yield ` ${boundsOf(column, names[i]!)}\n`;
  for (const section of ['General', 'Binary'] as const) {
    if (!sections.includes(section)) continue;
    yield `${section}\n`;
    yield* wrapped(names.filter((_, i) => sections[i] === section));
  }
  yield 'End\n';
}
