/** The population search on models whose best answers are known from elsewhere. */
import type { ComputeOptions } from '../../api/devices.ts';
import type { OptimizationModel } from '../../api/optimize.ts';
import { Author } from '../../workbook/authoring.ts';
import type { SelfTest } from '../../workbook/checks/self-test.ts';
import { createDocument } from '../../workbook/creation.ts';
import { solveNow } from '../solve.ts';

interface Known {
  readonly cells: Readonly<Record<string, string>>;
  readonly model: Pick<OptimizationModel, 'decisions' | 'constraints'>;
  /** Of Z1. */
  readonly least: number;
}

const CITIES = 14;

const KNOWN: Readonly<Record<string, Known>> = {
  // Problem 71 of Hock and Schittkowski's collection.
  continuous: {
    cells: { Z1: '=A1*A4*(A1+A2+A3)+A3', C1: '=A1*A2*A3*A4', C2: '=A1^2+A2^2+A3^2+A4^2' },
    model: {
      decisions: [{ cells: 'A1:A4', kind: 'continuous', lower: 1, upper: 5 }],
      constraints: [
        { left: 'C1', relation: '>=', right: '25' },
        { left: 'C2', relation: '=', right: '40' },
      ],
    },
    least: 17.0140173,
  },
  // Cities at whole distances along a road, numbered out of order. No path is shorter than from end to end.
  order: {
    cells: {
      [`B1:B${CITIES}`]: `=MOD(5*ROW(),${CITIES})`,
      [`C1:C${CITIES}`]: `=INDEX($B$1:$B$${CITIES},A1)`,
      [`D2:D${CITIES}`]: '=ABS(C2-C1)',
      Z1: `=SUM(D2:D${CITIES})`,
    },
    model: {
      decisions: [{ cells: `A1:A${CITIES}`, kind: 'integer' }],
      constraints: [{ left: `A1:A${CITIES}`, relation: 'allDifferent' }],
    },
    least: CITIES - 1,
  },
};

function check(name: string, { cells, model, least }: Known, compute: ComputeOptions): number {
  const created = createDocument('Sheet1', (transaction, sheet) => {
    const author = new Author(transaction, sheet);
    for (const [area, text] of Object.entries(cells)) author.type(area, text);
  });
  const whole = { ...model, objective: { goal: 'min', cell: 'Z1' }, nonNegative: true } as const;
  const { objective, counters } = solveNow(created, whole, {
    compute,
    engine: 'population',
    seed: 1,
    seconds: 600,
    isPatient: false,
  });
  if (!(Math.abs((objective ?? NaN) - least) < 1e-6))
    throw new Error(`the ${name} model came to ${String(objective)}, not ${least}`);
  if ('cellsOnGpu' in counters !== (compute.backend === 'cuda'))
    throw new Error(`the ${name} model was not evaluated on the back end that was asked for`);
  return Number(counters.candidates);
}

export const POPULATION_SELF_TESTS: Readonly<Record<string, SelfTest>> = {
  'optimize.population': (compute) => {
    const candidates = Object.entries(KNOWN).reduce((sum, [name, known]) => sum + check(name, known, compute), 0);
    return `a constrained continuous model and an order reach their known optima, in ${candidates} candidates`;
  },
};
